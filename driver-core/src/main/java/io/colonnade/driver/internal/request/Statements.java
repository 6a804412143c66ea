package io.colonnade.driver.internal.request;

import io.colonnade.driver.Batch;
import io.colonnade.driver.InvalidQueryException;
import io.colonnade.driver.Options;
import io.colonnade.driver.Statement;
import io.colonnade.driver.Ttl;
import io.colonnade.driver.WriteTimestamp;
import io.colonnade.driver.internal.cql.UsingClause;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the API's statements into payloads, on the caller's thread. */
public final class Statements {
  private final Runner runner;

  public Statements(Runner runner) {
    this.runner = runner;
  }

  /**
   * CQL with values by position. The usual case, a statement that is prepared already, takes the
   * fewest objects.
   */
  public Bound bind(String cql, @Nullable Object[] values, @Nullable Ttl ttl) {
    if (values.length > 0 && ttl == null) {
      CqlQuery query = runner.query(cql);
      Preparation known = query.current();
      if (known != null) {
        return Bound.of(JavaValues.bind(query, known.variables(), values), known);
      }
    }
    return bind(cql, JavaValues.positional(values), ttl, null);
  }

  /** A statement that is not a batch. */
  public Bound bind(Statement statement, @Nullable Ttl ttl, @Nullable WriteTimestamp ownTimestamp) {
    if (statement instanceof Statement.Positional positional) {
      return bind(
          positional.cql(),
          JavaValues.positional(positional.values().toArray()),
          ttl,
          ownTimestamp);
    }
    if (statement instanceof Statement.Named named) {
      return bind(named.cql(), JavaValues.named(named.values()), ttl, ownTimestamp);
    }
    throw new InvalidQueryException("Expected a single statement, but got a batch.");
  }

  /** A batch, in which each member keeps its own TTL and timestamp. */
  public BatchPayload bind(Batch batch, @Nullable Ttl ttl) {
    List<Bound> members = new ArrayList<>(batch.statements().size());
    for (Statement member : batch.statements()) {
      Options own = member.options();
      members.add(bind(member, own.ttl() != null ? own.ttl() : ttl, own.timestamp()));
    }
    return new BatchPayload(batch.kind(), members);
  }

  /** CQL that is sent as it is. */
  public Bound text(String cql) {
    return Bound.text(new CqlQuery(cql, runner));
  }

  private Bound bind(
      String cql, JavaValues values, @Nullable Ttl ttl, @Nullable WriteTimestamp timestamp) {
    if (values.isEmpty()) {
      // Such text usually holds literals, and preparing it would flood the caches.
      String withTtl = ttl == null ? cql : UsingClause.TTL.addLiteral(cql, ttl.seconds());
      return text(
          timestamp == null
              ? withTtl
              : UsingClause.TIMESTAMP.addLiteral(withTtl, timestamp.micros()));
    }
    CqlQuery query = runner.query(cql);
    JavaValues all = values;
    if (ttl != null) {
      CqlQuery.Variant variant = query.with(UsingClause.TTL);
      query = variant.query();
      all = all.with(UsingClause.TTL, variant.markers(), ttl.seconds());
    }
    if (timestamp != null) {
      CqlQuery.Variant variant = query.with(UsingClause.TIMESTAMP);
      query = variant.query();
      all = all.with(UsingClause.TIMESTAMP, variant.markers(), timestamp.micros());
    }
    return Bound.of(query, all, runner.codecs());
  }
}
