package io.colonnade.node.internal.coordinator;

import static io.colonnade.node.internal.data.Tables.bytes;

import io.colonnade.node.internal.cluster.Cluster;
import io.colonnade.node.internal.cluster.ClusterMetadata;
import io.colonnade.node.internal.cluster.Member;
import io.colonnade.node.internal.cluster.MetadataChange;
import io.colonnade.node.internal.data.Cell;
import io.colonnade.node.internal.data.Clustering;
import io.colonnade.node.internal.data.Fact;
import io.colonnade.node.internal.data.Mutation;
import io.colonnade.node.internal.data.Partition;
import io.colonnade.node.internal.data.PartitionBuilder;
import io.colonnade.node.internal.data.ReadCommand;
import io.colonnade.node.internal.data.ReadResult;
import io.colonnade.node.internal.data.Stamp;
import io.colonnade.node.internal.data.Tables;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Cancellable;
import io.colonnade.node.internal.env.Codec.Nothing;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.replica.Replica;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.node.internal.storage.MemoryStore;
import io.colonnade.node.sim.SimProcess;
import io.colonnade.protocol.Consistency;
import io.colonnade.protocol.error.WriteType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;

/** One node of a {@link Rig}, with blocking calls on column {@code a} of a {@link Tables#PLAIN}. */
final class RigNode implements Cluster {
  final int index;
  final MemoryStore store = new MemoryStore();
  private final Rig rig;
  private final List<MetadataListener> listeners = new ArrayList<>();
  private ClusterMetadata metadata;

  /** Whether it is cut off, and the others know. */
  boolean down;

  /** Whether it hears of new metadata only when a message makes it ask. */
  boolean lagging;

  SimProcess process;
  RigMessenger messenger;
  Replica replica;
  Coordinators coordinators;

  RigNode(Rig rig, int index) {
    this.rig = rig;
    this.index = index;
    metadata = rig.metadata;
    store.setCacheMiss(() -> rig.simulator.chance(0.2));
    boot();
  }

  /** Loses power, and with it all memory and unsynced writes, and starts again. */
  void restart() {
    process.kill();
    store.crash();
    boot();
  }

  private void boot() {
    listeners.clear();
    process = new SimProcess(rig.simulator, 1);
    messenger = new RigMessenger(rig, this, loop());
    replica = new Replica(process, store, this, messenger, 4 << 20);
    coordinators = new Coordinators(process, this, messenger, replica, rig.settings);
    coordinators.start();
  }

  Loop loop() {
    return process.loops().get(0);
  }

  Coordinator coordinator() {
    return coordinators.on(loop());
  }

  static Mutation set(Table table, int key, int value, long timestamp) {
    PartitionBuilder update = new PartitionBuilder(Tables.key(key));
    update.row(Clustering.EMPTY).put(table.column("a"), bytes(value), Stamp.write(timestamp, 0, 0));
    return new Mutation(table, update.build());
  }

  static ReadCommand whole(int key) {
    return ReadCommand.of(Tables.key(key), ReadCommand.ALL_ROWS, Fact.NOW);
  }

  static Integer valueOf(Table table, Partition live) {
    Cell cell = live.rows().isEmpty() ? null : live.rows().get(0).cell(table.column("a"));
    return cell == null ? null : Tables.number(cell.value());
  }

  static Integer valueOf(Table table, ReadResult result) {
    return result.partitions().isEmpty() ? null : valueOf(table, result.partitions().get(0));
  }

  void write(Mutation mutation, Consistency level) {
    write(List.of(mutation), WriteType.SIMPLE, level);
  }

  void write(List<Mutation> mutations, WriteType type, Consistency level) {
    rig.<Nothing>call(done -> coordinator().write(mutations, type, level, done));
  }

  ReadResult read(Table table, ReadCommand command, Consistency level) {
    return rig.call(done -> coordinator().read(table, command, level, done));
  }

  Integer get(Table table, int key, Consistency level) {
    return valueOf(table, read(table, whole(key), level));
  }

  /** Starts a compare-and-set, in which null stands for no value. */
  void swap(
      Table table,
      int key,
      Integer expected,
      int value,
      Consistency level,
      Callback<Coordinator.Outcome> done) {
    Coordinator.Decision decision =
        (current, timestamp) ->
            Objects.equals(valueOf(table, current), expected)
                ? set(table, key, value, timestamp).update()
                : null;
    coordinator().compareAndSet(table, whole(key), decision, Consistency.SERIAL, level, done);
  }

  /** Writes to this replica alone. */
  void plant(Mutation mutation) {
    Table table = mutation.table();
    rig.<Nothing>call(
        done ->
            replica
                .writer()
                .submit(
                    loop(),
                    0,
                    transaction -> {
                      replica.merge(transaction, table, mutation.update());
                      return Nothing.NOTHING;
                    },
                    done));
  }

  /** What this replica alone holds. */
  Integer stored(Table table, int key) {
    List<Partition> found = replica.read(table, whole(key)).partitions();
    return found.isEmpty() ? null : valueOf(table, found.get(0).live(Fact.NOW));
  }

  void catchUp(ClusterMetadata newest) {
    if (!lagging) {
      ClusterMetadata before = metadata;
      metadata = newest;
      listeners.forEach(listener -> listener.onChange(before, newest));
    }
  }

  void forceCatchUp() {
    lagging = false;
    catchUp(rig.metadata);
  }

  @Override
  public UUID selfId() {
    return new UUID(0, index);
  }

  @Override
  public ClusterMetadata metadata() {
    return metadata;
  }

  @Override
  public boolean isAlive(Member member) {
    return member.hostId().equals(selfId())
        || !rig.node((int) member.hostId().getLeastSignificantBits()).down;
  }

  @Override
  public long epochOf(Member member) {
    return metadata.epoch();
  }

  @Override
  public Cancellable addListener(MetadataListener listener) {
    listeners.add(listener);
    return () -> listeners.remove(listener);
  }

  @Override
  public Cancellable addLivenessListener(LivenessListener listener) {
    return () -> {};
  }

  @Override
  public void propose(Loop loop, MetadataChange change, Callback<Boolean> callback) {
    throw new UnsupportedOperationException("Only the test changes metadata.");
  }
}
