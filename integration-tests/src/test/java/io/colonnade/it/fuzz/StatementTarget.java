package io.colonnade.it.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.colonnade.driver.AuthException;
import io.colonnade.driver.InvalidQueryException;
import io.colonnade.driver.Replication;
import io.colonnade.driver.RequestTimeout;
import io.colonnade.driver.Session;
import io.colonnade.node.LocalCluster;
import io.colonnade.node.internal.cql.parse.CqlParser;
import io.colonnade.node.internal.cql.parse.Syntax;
import io.colonnade.protocol.error.CqlException;
import java.time.Duration;

/**
 * A running node answers any read or write that parses, or refuses it as invalid: never with a
 * server error, and never slowly. Statements that would change the schema are passed over.
 */
public final class StatementTarget {
  private static LocalCluster cluster;
  private static Session session;

  private StatementTarget() {}

  public static void fuzzerTestOneInput(byte[] input) {
    String cql = new String(input, UTF_8);
    if (keepsTheSchema(cql)) {
      try {
        session().execute(cql).forEach(row -> {});
      } catch (InvalidQueryException | AuthException refused) {
        // The client has been told why.
      }
    }
  }

  public static void fuzzerTearDown() {
    if (cluster != null) {
      session.close();
      cluster.close();
      cluster = null;
    }
  }

  private static boolean keepsTheSchema(String cql) {
    try {
      CqlParser.StatementContext statement = Syntax.parse(cql).statement();
      return statement.use() == null
          && (statement.definition() == null
              || statement.definition() instanceof CqlParser.DescribeContext);
    } catch (CqlException unparsed) {
      return false;
    }
  }

  private static Session session() {
    if (cluster == null) {
      cluster = LocalCluster.start(1);
      session =
          Session.builder()
              .contactPoints(cluster.contactPoint())
              .defaults(RequestTimeout.of(Duration.ofMinutes(1)))
              .build();
      session.keyspace("fuzz").createIfAbsent(Replication.factor(1));
      session.execute("USE fuzz");
      session.execute("CREATE TYPE pair (x int, y frozen<list<text>>)");
      session.execute("CREATE TABLE counts (k text PRIMARY KEY, n counter)");
      session.execute(
          """
          CREATE TABLE t (
            k int, c int, d text, s text STATIC, n int, dec decimal, big varint, ts timestamp,
            du duration, b blob, l list<int>, st set<int>, m map<text, int>, u pair,
            tp tuple<int, text>, v vector<float, 2>, ip inet, id timeuuid, dt date, tm time,
            PRIMARY KEY (k, c, d))""");
    }
    return session;
  }
}
