package io.colonnade.node.internal.cql.where;

import static io.colonnade.protocol.error.CqlException.invalid;

import io.colonnade.node.internal.cql.parse.Syntax;
import io.colonnade.node.internal.cql.term.Inputs;
import io.colonnade.node.internal.schema.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The leading columns of a partition or clustering key, each given by = or IN. */
final class KeyPrefix {
  static final int MAX_KEY_BYTES = 65_535;
  private static final int MAX_COMBINATIONS = 100_000;

  private final List<Restriction> restrictions;
  private final int length;
  private final boolean hasIn;

  /** Set in the usual case of one value for each column, which needs no lists. */
  private final Restriction.Single @Nullable [] singles;

  KeyPrefix(List<Restriction> restrictions) {
    this.restrictions = List.copyOf(restrictions);
    this.length = restrictions.stream().mapToInt(r -> r.columns().size()).sum();
    this.hasIn = restrictions.stream().anyMatch(r -> r.comparison() == Comparison.IN);
    this.singles =
        restrictions.stream().allMatch(r -> r.operands() instanceof Restriction.Single)
            ? restrictions.stream()
                .map(r -> (Restriction.Single) r.operands())
                .toArray(Restriction.Single[]::new)
            : null;
  }

  int length() {
    return length;
  }

  boolean hasIn() {
    return hasIn;
  }

  /** Every combination of values once, in ascending order of the values. */
  List<byte[][]> bind(Inputs inputs) {
    if (singles != null) {
      byte[][] values = new byte[singles.length][];
      for (int i = 0; i < values.length; i++) {
        values[i] = singles[i].value(inputs);
      }
      return Collections.singletonList(values);
    }
    List<byte[][]> combinations = Collections.singletonList(new byte[0][]);
    for (Restriction restriction : restrictions) {
      combinations = extend(combinations, distinct(restriction, inputs));
    }
    return combinations;
  }

  static byte[][] concat(byte[][] head, byte[][] tail, int tailLength) {
    byte[][] joined = Arrays.copyOf(head, head.length + tailLength);
    System.arraycopy(tail, 0, joined, head.length, tailLength);
    return joined;
  }

  static void requireShort(byte[][] values, int overheadPerValue, String subject) {
    long length = 0;
    for (byte[] value : values) {
      length += value.length + overheadPerValue;
    }
    if (length > MAX_KEY_BYTES) {
      throw invalid("The " + subject + " has " + length + " bytes; the limit is " + MAX_KEY_BYTES);
    }
  }

  private static Set<byte[][]> distinct(Restriction restriction, Inputs inputs) {
    List<Column> columns = restriction.columns();
    Set<byte[][]> sorted =
        new TreeSet<>(
            (left, right) -> {
              int order = 0;
              for (int i = 0; order == 0 && i < left.length; i++) {
                order = columns.get(i).type().compare(left[i], right[i]);
              }
              return order;
            });
    sorted.addAll(restriction.operands().bind(inputs));
    return sorted;
  }

  private static List<byte[][]> extend(List<byte[][]> heads, Set<byte[][]> tails) {
    if ((long) heads.size() * tails.size() > MAX_COMBINATIONS) {
      throw invalid("The IN lists make more than " + MAX_COMBINATIONS + " combinations");
    }
    List<byte[][]> combinations = new ArrayList<>();
    long bytes = 0;
    for (byte[][] head : heads) {
      for (byte[][] tail : tails) {
        byte[][] combination = concat(head, tail, tail.length);
        bytes += Stream.of(combination).mapToLong(value -> value.length).sum();
        combinations.add(combination);
      }
      if (bytes > Syntax.MAX_CHARACTERS) {
        throw invalid("The keys that the IN lists make are over 16 MiB in all");
      }
    }
    return combinations;
  }
}
