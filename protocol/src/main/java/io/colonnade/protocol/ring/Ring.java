package io.colonnade.protocol.ring;

import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;

/**
 * The nodes' tokens in order. Range {@code i} runs from just after token {@code i - 1} through
 * token {@code i}, and range 0 wraps around the end. Immutable.
 *
 * @param <N> whatever the caller knows a node by
 */
public final class Ring<N> {
  /** A node, where it stands, and the tokens that it owns. */
  public record Member<N>(N node, String datacenter, String rack, long[] tokens) {}

  private final long[] tokens;
  private final List<Member<N>> owners;

  /** Makes the ring. If two members claim one token, the first in the list has it. */
  public Ring(List<Member<N>> members) {
    TreeMap<Long, Member<N>> sorted = new TreeMap<>();
    for (Member<N> member : members) {
      for (long token : member.tokens()) {
        sorted.putIfAbsent(token, member);
      }
    }
    tokens = sorted.keySet().stream().mapToLong(Long::longValue).toArray();
    owners = List.copyOf(sorted.values());
  }

  /** The number of tokens, which is also the number of ranges. */
  public int size() {
    return tokens.length;
  }

  /** The last token of a range. */
  public long token(int range) {
    return tokens[range];
  }

  /** The token just before a range. It is not below {@link #token} for the range that wraps. */
  public long tokenBefore(int range) {
    return tokens[range == 0 ? tokens.length - 1 : range - 1];
  }

  public Member<N> owner(int range) {
    return owners.get(range);
  }

  /** The range that holds this token. */
  public int rangeOf(long token) {
    int found = Arrays.binarySearch(tokens, token);
    int range = found >= 0 ? found : -found - 1;
    return range == tokens.length ? 0 : range;
  }
}
