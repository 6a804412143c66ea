package io.colonnade.node.internal.coordinator.round;

import io.colonnade.node.internal.cluster.Member;
import io.colonnade.node.internal.cluster.Replicas;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.protocol.Consistency;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.ErrorDetail;
import java.util.List;
import java.util.UUID;

/**
 * Where a request goes, as of one epoch. Sets of replicas are bit masks over {@code members}.
 *
 * @param table as that epoch has it
 * @param self this node's bit, or 0 if it is not one of the members
 * @param nearby the members in this node's data center
 */
public record Plan(
    long epoch,
    Table table,
    List<Member> members,
    Consistency level,
    Quorum quorum,
    long alive,
    long self,
    long nearby) {
  /** The same members, of whom all of {@code group} must answer. */
  public Plan needingAllOf(long group) {
    return new Plan(epoch, table, members, level, Quorum.allOf(group), alive & group, self, nearby);
  }

  public long everyone() {
    return members.isEmpty() ? 0 : -1L >>> (Long.SIZE - members.size());
  }

  /** Whether this node is the only replica, now and after any {@link Replicas#next move}. */
  public boolean isAlone() {
    return self != 0 && members.size() == 1;
  }

  /** The member that a mask of one bit stands for. */
  public Member member(long bit) {
    return members.get(Long.numberOfTrailingZeros(bit));
  }

  /** The member's bit, or 0. */
  public long bitOf(UUID hostId) {
    for (int i = 0; i < members.size(); i++) {
      if (members.get(i).hostId().equals(hostId)) {
        return 1L << i;
      }
    }
    return 0;
  }

  public boolean isAvailable() {
    return quorum.isMetBy(alive);
  }

  /** Returns this plan, or throws Unavailable if too few of its replicas are alive. */
  public Plan requireAvailable() {
    if (isAvailable()) {
      return this;
    }
    Quorum unmet = quorum.unmetBy(alive);
    StringBuilder message =
        new StringBuilder(
            "%s on %s needs %d of its replicas, but %d %s alive. Nothing was tried."
                .formatted(
                    level,
                    table,
                    unmet.needed(),
                    unmet.count(alive),
                    unmet.count(alive) == 1 ? "is" : "are"));
    for (long down = unmet.group() & ~alive; down != 0; down &= down - 1) {
      message.append("\n  ").append(member(down)).append("  down");
    }
    if (unmet.count(everyone()) < unmet.needed()) {
      message.append(
          "\nThe keyspace has only %d such replicas. Add nodes, or change its replication or the level."
              .formatted(unmet.count(everyone())));
    }
    throw new CqlException(
        new ErrorDetail.Unavailable(level, unmet.needed(), unmet.count(alive)), message.toString());
  }
}
