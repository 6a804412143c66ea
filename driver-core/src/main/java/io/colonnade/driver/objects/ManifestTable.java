package io.colonnade.driver.objects;

import static java.util.Objects.requireNonNull;

import io.colonnade.driver.Keyspace;
import io.colonnade.driver.Row;
import io.colonnade.driver.Statement;
import io.colonnade.driver.objects.Version.State;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The statements on a store's main table. Each object has one partition, so that one conditional
 * batch can change all its rows: the {@link Manifest}, under the nil UUID, and a {@link Version}
 * for each upload that has chunks.
 *
 * <p>A version's chunks are kept while its {@code held} cell lives. That cell expires a grace
 * period after an upload's last sign of life, or after its manifest is replaced or expires. So only
 * the server's clock measures the grace, and no clock can release the current version.
 */
final class ManifestTable {
  private static final UUID MANIFEST = new UUID(0, 0);
  private static final String ROW = " WHERE name = ? AND entry = ?";
  private static final String INFO =
      "name, version, size, content_type, etag, modified, metadata, chunk_size, earlier";
  private static final String VERSIONS = "name, entry, max_chunks, chunk_timestamp, held";

  private final String table;
  private final String selectWithContent;

  ManifestTable(Keyspace keyspace, String store) {
    this.table = keyspace.qualify(store);
    this.selectWithContent = "SELECT " + INFO + ", checksum, data FROM " + table + ROW;
  }

  String create() {
    return "CREATE TABLE IF NOT EXISTS "
        + table
        + " (name text, entry uuid, version uuid, size bigint, content_type text, etag text,"
        + " modified timestamp, metadata frozen<map<text, text>>, chunk_size int, checksum int,"
        + " data blob, earlier frozen<list<uuid>>,"
        + " state text, max_chunks int, chunk_timestamp bigint, held boolean,"
        + " PRIMARY KEY ((name), entry))";
  }

  Statement select(String name) {
    return Statement.of("SELECT " + INFO + " FROM " + table + ROW, name, MANIFEST);
  }

  Statement selectWithContent(String name) {
    return Statement.of(selectWithContent, name, MANIFEST);
  }

  Statement selectAll() {
    return Statement.of(
        "SELECT " + INFO + " FROM " + table + " WHERE entry = ? ALLOW FILTERING", MANIFEST);
  }

  static Manifest manifest(Row row) {
    ObjectInfo info =
        new ObjectInfo(
            requireNonNull(row.getString(0)),
            row.getLong(2),
            requireNonNull(row.getString(3)),
            requireNonNull(row.getString(4)),
            requireNonNull(row.getInstant(5)),
            row.getMap(6, String.class, String.class));
    return new Manifest(
        info, requireNonNull(row.getUuid(1)), row.getInt(7), row.getList(8, UUID.class));
  }

  /** Writes a manifest if the current one is the {@code expected} one, or null for none. */
  Statement replace(@Nullable Manifest expected, Manifest next, @Nullable Chunk content, int ttl) {
    ObjectInfo info = next.info();
    return Statement.of(
        "UPDATE "
            + table
            + " USING TTL ? SET version = ?, size = ?, content_type = ?, etag = ?, modified = ?,"
            + " metadata = ?, chunk_size = ?, earlier = ?, checksum = ?, data = ?"
            + ROW
            + " IF version = ?",
        ttl,
        next.version(),
        info.size(),
        info.contentType(),
        info.etag(),
        info.lastModified(),
        info.metadata(),
        next.chunkSize(),
        expected == null ? List.of() : expected.lineage(),
        content == null ? null : content.checksum(next.version(), 0),
        content == null
            ? null
            : ByteBuffer.wrap(content.bytes(), content.offset(), content.length()),
        info.name(),
        MANIFEST,
        expected == null ? null : expected.version());
  }

  Statement delete(Manifest expected) {
    return Statement.of(
        "DELETE FROM " + table + ROW + " IF version = ?",
        expected.info().name(),
        MANIFEST,
        expected.version());
  }

  /** Writes a version's row if it is in the {@code expected} state, or null for absent. */
  Statement advance(Version version, @Nullable State expected, State next) {
    return Statement.of(
        "UPDATE "
            + table
            + " USING TTL 0 SET state = ?, max_chunks = ?, chunk_timestamp = ?"
            + ROW
            + " IF state = ?",
        next,
        version.maxChunks(),
        version.timestamp(),
        version.name(),
        version.id(),
        expected);
  }

  /** Keeps a version's chunks for so many seconds from now, or for good if that is 0. */
  Statement hold(String name, UUID version, int seconds) {
    return Statement.of(
        "UPDATE " + table + " USING TTL ? SET held = true" + ROW, seconds, name, version);
  }

  Statement selectState(Version version) {
    return Statement.of("SELECT state FROM " + table + ROW, version.name(), version.id());
  }

  Statement abandonIfReleased(Version version) {
    return Statement.of(
        "UPDATE "
            + table
            + " USING TTL 0 SET state = ?"
            + ROW
            + " IF held = null AND max_chunks = ?",
        State.ABANDONED,
        version.name(),
        version.id(),
        version.maxChunks());
  }

  Statement forget(Version version) {
    return Statement.of(
        "DELETE FROM " + table + ROW + " IF state = ?",
        version.name(),
        version.id(),
        State.ABANDONED);
  }

  Statement selectVersions(String name) {
    return Statement.of("SELECT " + VERSIONS + " FROM " + table + " WHERE name = ?", name);
  }

  Statement selectVersionsFrom(long token, int rows) {
    return Statement.of(
        "SELECT " + VERSIONS + " FROM " + table + " WHERE token(name) >= ? LIMIT ?", token, rows);
  }

  /** The version in a row that was selected for its versions, if nothing holds it any more. */
  static @Nullable Version released(Row row) {
    if (row.isNull(2) || !row.isNull(4)) {
      return null;
    }
    return new Version(
        requireNonNull(row.getString(0)),
        requireNonNull(row.getUuid(1)),
        row.getInt(2),
        row.getLong(3));
  }
}
