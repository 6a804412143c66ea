package io.colonnade.driver.objects;

import com.google.common.math.IntMath;
import io.colonnade.driver.ConsistencyLevel;
import io.colonnade.driver.Keyspace;
import io.colonnade.driver.Options;
import io.colonnade.driver.Statement;
import io.colonnade.driver.internal.lane.Binder;
import io.colonnade.driver.internal.lane.Engine;
import io.colonnade.driver.internal.lane.Query;
import java.math.RoundingMode;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;

/**
 * The table of chunks. Each is written once, under its version, so plain writes are enough. A
 * partition holds a run of them: few enough to spread an object over the nodes, and enough to make
 * deleting it cheap.
 */
final class ChunkTable {
  static final int CHUNK_BYTES = 256 * 1024;
  static final int CHUNKS_PER_PARTITION = 16;

  private final Keyspace keyspace;
  private final String table;
  private final Engine engine;
  private final Query insert;
  private final Query select;

  ChunkTable(Keyspace keyspace, String store) {
    this.keyspace = keyspace;
    this.table = keyspace.qualify(store + "_chunks");
    this.engine = Engine.of(keyspace.session());
    this.insert =
        engine.query(
            "INSERT INTO "
                + table
                + " (version, part, chunk, checksum, data) VALUES (?, ?, ?, ?, ?)"
                + " USING TIMESTAMP ? AND TTL 0");
    this.select =
        engine.query(
            "SELECT checksum, data FROM "
                + table
                + " WHERE version = ? AND part = ? AND chunk = ?");
  }

  void createIfAbsent() {
    keyspace
        .session()
        .execute(
            "CREATE TABLE IF NOT EXISTS "
                + table
                + " (version uuid, part int, chunk int, checksum int, data blob,"
                + " PRIMARY KEY ((version, part), chunk))");
  }

  /** Copies the chunk, and starts to write it. */
  InFlight<Void> write(Version version, int index, Chunk chunk, Options options) {
    Binder values = key(insert, version.id(), index);
    values.addInt(chunk.checksum(version.id(), index));
    values.addBytes(chunk.bytes(), chunk.offset(), chunk.length());
    values.addLong(version.timestamp());
    Options plain = withoutPaxos(options);
    return new InFlight<>(engine, () -> engine.<Void>send(values, plain, page -> null));
  }

  /** Starts to read a chunk. The result is empty if it is missing or damaged. */
  InFlight<Optional<Chunk>> read(Manifest manifest, int index, Options options) {
    Binder values = key(select, manifest.version(), index);
    long before = (long) index * manifest.chunkSize();
    long length = Math.min(manifest.chunkSize(), manifest.info().size() - before);
    Options plain = withoutPaxos(options);
    return new InFlight<>(
        engine,
        () ->
            engine.send(
                values,
                plain,
                page ->
                    Optional.ofNullable(Chunk.checked(page, manifest.version(), index, length))));
  }

  /**
   * Deletes every chunk that a version may have. The deletion has the chunks' own timestamp, at
   * which it wins, so it needs no clock and also hides a chunk that is still on its way.
   */
  void delete(Version version, Options options) {
    String cql = "DELETE FROM " + table + " USING TIMESTAMP ? WHERE version = ? AND part = ?";
    int parts = IntMath.divide(version.maxChunks(), CHUNKS_PER_PARTITION, RoundingMode.CEILING);
    keyspace
        .session()
        .with(options)
        .executeAll(
            IntStream.range(0, parts)
                .mapToObj(part -> Statement.of(cql, version.timestamp(), version.id(), part)))
        .orThrow();
  }

  private static Binder key(Query query, UUID version, int index) {
    Binder values = query.binder();
    int cell = values.beginCell();
    values.putLong(version.getMostSignificantBits());
    values.putLong(version.getLeastSignificantBits());
    values.endCell(cell);
    values.addInt(index / CHUNKS_PER_PARTITION);
    values.addInt(index);
    return values;
  }

  private static Options withoutPaxos(Options options) {
    if (options.consistency() == ConsistencyLevel.SERIAL) {
      return options.with(ConsistencyLevel.QUORUM);
    }
    return options.consistency() == ConsistencyLevel.LOCAL_SERIAL
        ? options.with(ConsistencyLevel.LOCAL_QUORUM)
        : options;
  }
}
