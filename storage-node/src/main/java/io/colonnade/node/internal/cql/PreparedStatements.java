package io.colonnade.node.internal.cql;

import static io.colonnade.protocol.error.CqlException.invalid;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.hash.Hashing;
import io.colonnade.node.internal.cql.statement.Statement;
import io.colonnade.node.internal.cql.value.Values;
import io.colonnade.node.internal.schema.Schema;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.ErrorDetail;
import java.util.Arrays;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The node's prepared statements, up to a fixed amount of memory. Those least recently used, and
 * those whose table has changed, are forgotten; their clients are told to prepare them again.
 */
final class PreparedStatements {
  static final int MAX_BYTES = 32 << 20;

  private static final int ID_BYTES = 16;

  // A plan's size, estimated from its text.
  private static final int BYTES_PER_STATEMENT = 2_048;
  private static final int BYTES_PER_CHARACTER = 16;

  private final Cache<UUID, Entry> entries =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .maximumWeight(MAX_BYTES)
          .<UUID, Entry>weigher((id, entry) -> entry.weight())
          .build();

  /** A statement with the check of its values. */
  record Entry(Statement statement, Binder binder, int weight) {
    Entry(Statement statement, String cql) {
      this(
          statement,
          new Binder(statement),
          BYTES_PER_STATEMENT + BYTES_PER_CHARACTER * cql.length());
    }
  }

  /**
   * Remembers a statement, and returns its id, which is the same on every node.
   *
   * @param keyspace the one that the text depends on, if any
   */
  byte[] put(Entry entry, String cql, @Nullable String keyspace) {
    if (entry.weight() > MAX_BYTES) {
      int most = (MAX_BYTES - BYTES_PER_STATEMENT) / BYTES_PER_CHARACTER;
      throw invalid("A prepared statement has at most " + most + " characters: bind large values");
    }
    String scope = keyspace == null ? "" : keyspace;
    byte[] digest =
        Hashing.sha256().hashString(scope.length() + ":" + scope + cql, UTF_8).asBytes();
    byte[] id = Arrays.copyOf(digest, ID_BYTES);
    entries.put(Values.asUuid(id), entry);
    return id;
  }

  /**
   * Throws the error that makes a client prepare again, unless the statement is known and current.
   */
  Entry get(byte[] id, Schema schema) {
    Entry entry = id.length == ID_BYTES ? entries.getIfPresent(Values.asUuid(id)) : null;
    if (entry != null && entry.statement().isCurrent(schema)) {
      return entry;
    }
    if (entry != null) {
      entries.asMap().remove(Values.asUuid(id), entry);
    }
    throw new CqlException(
        new ErrorDetail.Unprepared(id),
        "The statement is not prepared on this node, or its table has changed since");
  }
}
