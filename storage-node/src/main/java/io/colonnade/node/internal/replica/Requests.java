package io.colonnade.node.internal.replica;

import io.colonnade.node.internal.data.Partition;
import io.colonnade.node.internal.data.PartitionKey;
import io.colonnade.node.internal.data.ReadCommand;
import io.colonnade.node.internal.env.Codec;
import io.colonnade.node.internal.replica.paxos.Ballot;
import io.colonnade.node.internal.replica.paxos.Proposal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The bodies of the requests to a replica. Each names its table by storage id. */
public final class Requests {
  private Requests() {}

  static <T> Codec<List<T>> listOf(Codec<T> item) {
    return Codec.of((list, out) -> out.writeList(list, item::write), in -> in.readList(item::read));
  }

  /** Merge updates, all in one commit. */
  public record Write(long tableId, List<Partition> updates) {
    public static final Codec<Write> CODEC =
        Codec.of(
            (write, out) ->
                out.writeVarLong(write.tableId).writeList(write.updates, Partition::writeTo),
            in -> new Write(in.readVarLong(), in.readList(Partition::readFrom)));
    public static final Codec<List<Write>> LIST_CODEC = listOf(CODEC);

    long weight() {
      long weight = 0;
      for (int i = 0; i < updates.size(); i++) {
        weight += updates.get(i).weight();
      }
      return weight;
    }
  }

  /** Run a command, for its findings or for their digest. */
  public record Read(long tableId, ReadCommand command) {
    static final Codec<Read> CODEC =
        Codec.of(
            (read, out) -> read.command.writeTo(out.writeVarLong(read.tableId)),
            in -> new Read(in.readVarLong(), ReadCommand.readFrom(in)));
  }

  /**
   * Promise a ballot, and read one partition.
   *
   * @param commit a decided proposal to commit first, or null
   */
  public record Prepare(Read read, Ballot ballot, @Nullable Proposal commit) {
    static final Codec<Prepare> CODEC =
        Codec.of(
            (prepare, out) -> {
              Read.CODEC.write(prepare.read, out);
              prepare.ballot.writeTo(out);
              out.writeBoolean(prepare.commit != null);
              if (prepare.commit != null) {
                prepare.commit.writeTo(out);
              }
            },
            in ->
                new Prepare(
                    Read.CODEC.read(in),
                    Ballot.readFrom(in),
                    in.readBoolean() ? Proposal.readFrom(in) : null));
  }

  /** Accept a proposal, or commit it. */
  public record Propose(long tableId, PartitionKey key, Proposal proposal) {
    static final Codec<Propose> CODEC =
        Codec.of(
            (propose, out) -> {
              propose.key.writeTo(out.writeVarLong(propose.tableId));
              propose.proposal.writeTo(out);
            },
            in -> new Propose(in.readVarLong(), PartitionKey.readFrom(in), Proposal.readFrom(in)));
  }
}
