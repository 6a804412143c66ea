package io.colonnade.benchmarks.client;

import io.colonnade.benchmarks.client.Client.RowCheck;
import io.colonnade.driver.ConsistencyLevel;
import io.colonnade.driver.RequestTimeout;
import io.colonnade.driver.Result;
import io.colonnade.driver.Row;
import io.colonnade.driver.Session;
import io.colonnade.driver.SessionBuilder;
import io.colonnade.driver.Tls;
import io.colonnade.mapper.Mapper;
import io.colonnade.mapper.Repository;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Colonnade's driver and mapper. */
public final class ColonnadeClient implements Client {
  private final Session session;

  /** Connects. */
  public ColonnadeClient(Endpoint endpoint) {
    SessionBuilder builder =
        Session.builder()
            .contactPoints(
                endpoint.server().getAddress().getHostAddress() + ":" + endpoint.server().getPort())
            .defaults(RequestTimeout.of(endpoint.timeout()))
            .lz4(endpoint.lz4());
    session = (endpoint.tls() == null ? builder : builder.tls(Tls.of(endpoint.tls()))).build();
  }

  /** For the features that the Apache driver does not have. */
  public Session session() {
    return session;
  }

  @Override
  public void execute(String cql) {
    session.execute(cql);
  }

  @Override
  public Query prepare(String cql, String consistency) {
    Session view = session.with(ConsistencyLevel.valueOf(consistency));
    view.prepare(cql);
    return new Query() {
      @Override
      public CompletionStage<?> send(Object... values) {
        return view.executeAsync(cql, values);
      }

      @Override
      public Object sendAndWait(Object... values) {
        return view.execute(cql, values);
      }
    };
  }

  @Override
  public int read(Object result, long key, RowCheck check) {
    int count = 0;
    for (Row row : ((Result) result).currentPage()) {
      check.check(key, count++, new RowCells(row));
    }
    return count;
  }

  @Override
  public boolean wasApplied(Object result) {
    return ((Result) result).wasApplied();
  }

  @Override
  public Entities entities() {
    Mapper mapper = Mapper.builder(session).keyspace(KEYSPACE).build();
    Repository<Person> people = mapper.repository(Person.class);
    Repository<Event> events = mapper.repository(Event.class);
    return new Entities() {
      @Override
      public CompletionStage<?> save(Person person) {
        return people.saveAsync(person);
      }

      @Override
      public CompletionStage<?> find(String id) {
        return people.findAsync(id);
      }

      @Override
      public CompletionStage<?> slice(String stream) {
        return events.slice(stream).listAsync();
      }

      @Override
      @SuppressWarnings("unchecked") // It is what slice() completed with.
      public Iterable<Event> events(Object slice) {
        return (List<Event>) slice;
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
      return row.get(index, ByteBuffer.class);
    }
  }
}
