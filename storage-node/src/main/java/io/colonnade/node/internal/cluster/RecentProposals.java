package io.colonnade.node.internal.cluster;

import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The last proposals decided, so that one sent twice is applied once.
 *
 * @param forgottenEpoch the epoch of the newest decision that is no longer remembered
 */
record RecentProposals(long forgottenEpoch, List<Decision> decisions) {
  static final RecentProposals NONE = new RecentProposals(0, List.of());
  static final int CAPACITY = 256;

  record Decision(UUID proposalId, long epoch, boolean changed) {}

  @Nullable Decision find(UUID proposalId) {
    return decisions.stream().filter(d -> d.proposalId().equals(proposalId)).findAny().orElse(null);
  }

  RecentProposals with(Decision decision) {
    List<Decision> kept = new ArrayList<>(decisions);
    kept.add(decision);
    long forgotten = kept.size() > CAPACITY ? kept.remove(0).epoch() : forgottenEpoch;
    return new RecentProposals(forgotten, List.copyOf(kept));
  }

  void writeTo(BinaryWriter out) {
    out.writeVarLong(forgottenEpoch);
    out.writeList(
        decisions,
        (d, to) -> to.writeUuid(d.proposalId()).writeVarLong(d.epoch()).writeBoolean(d.changed()));
  }

  static RecentProposals readFrom(BinaryReader in) {
    return new RecentProposals(
        in.readVarLong(),
        in.readList(from -> new Decision(from.readUuid(), from.readVarLong(), from.readBoolean())));
  }
}
