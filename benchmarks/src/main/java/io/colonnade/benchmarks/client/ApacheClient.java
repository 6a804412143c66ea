package io.colonnade.benchmarks.client;

import com.datastax.oss.driver.api.core.AsyncPagingIterable;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.DefaultConsistencyLevel;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import com.datastax.oss.driver.api.core.config.ProgrammaticDriverConfigLoaderBuilder;
import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.ResultSet;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import io.colonnade.benchmarks.client.Client.RowCheck;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** The Apache Cassandra Java driver and its mapper. */
public final class ApacheClient implements Client {
  private final CqlSession session;

  /**
   * Connects.
   *
   * @param oneIoThread whether to replace the default of two I/O threads for each core
   */
  public ApacheClient(Endpoint endpoint, boolean oneIoThread) {
    ProgrammaticDriverConfigLoaderBuilder config =
        DriverConfigLoader.programmaticBuilder()
            .withDuration(DefaultDriverOption.REQUEST_TIMEOUT, endpoint.timeout())
            .withString(DefaultDriverOption.PROTOCOL_COMPRESSION, endpoint.lz4() ? "lz4" : "none")
            .withString(DefaultDriverOption.REQUEST_CONSISTENCY, "LOCAL_QUORUM");
    if (oneIoThread) {
      config.withInt(DefaultDriverOption.NETTY_IO_SIZE, 1);
    }
    session =
        CqlSession.builder()
            .addContactPoint(endpoint.server())
            .withSslContext(endpoint.tls())
            .withLocalDatacenter("datacenter1")
            .withConfigLoader(config.build())
            .build();
  }

  @Override
  public void execute(String cql) {
    session.execute(cql);
  }

  @Override
  public Query prepare(String cql, String consistency) {
    PreparedStatement prepared =
        session.prepare(
            SimpleStatement.newInstance(cql)
                .setConsistencyLevel(DefaultConsistencyLevel.valueOf(consistency)));
    return new Query() {
      @Override
      public CompletionStage<?> send(Object... values) {
        return session.executeAsync(prepared.bind(values));
      }

      @Override
      public Object sendAndWait(Object... values) {
        return session.execute(prepared.bind(values));
      }
    };
  }

  @Override
  public int read(Object result, long key, RowCheck check) {
    int count = 0;
    for (Row row :
        result instanceof AsyncResultSet page ? page.currentPage() : (ResultSet) result) {
      check.check(key, count++, new RowCells(row));
    }
    return count;
  }

  @Override
  public boolean wasApplied(Object result) {
    return ((AsyncResultSet) result).wasApplied();
  }

  @Override
  public Entities entities() {
    ApacheMapper.Queries queries = new ApacheMapperBuilder(session).build().queries(KEYSPACE);
    return new Entities() {
      @Override
      public CompletionStage<?> save(Person person) {
        return queries.save(person);
      }

      @Override
      public CompletionStage<?> find(String id) {
        return queries.find(id);
      }

      @Override
      public CompletionStage<?> slice(String stream) {
        return queries.slice(stream);
      }

      @Override
      @SuppressWarnings("unchecked") // It is what slice() completed with.
      public Iterable<Event> events(Object slice) {
        return ((AsyncPagingIterable<Event, ?>) slice).currentPage();
      }
    };
  }

  @Override
  public void close() {
    session.close();
  }

  private record RowCells(Row row) implements Cells {
    @Override
    public @Nullable String text(int index) {
      return row.getString(index);
    }

    @Override
    public int integer(int index) {
      return row.getInt(index);
    }

    @Override
    public long bigint(int index) {
      return row.getLong(index);
    }

    @Override
    public double real(int index) {
      return row.getDouble(index);
    }

    @Override
    public boolean flag(int index) {
      return row.getBoolean(index);
    }

    @Override
    public @Nullable ByteBuffer blob(int index) {
      return row.getByteBuffer(index);
    }
  }
}
