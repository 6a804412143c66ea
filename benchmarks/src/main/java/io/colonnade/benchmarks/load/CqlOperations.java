package io.colonnade.benchmarks.load;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.colonnade.benchmarks.client.Client;
import io.colonnade.benchmarks.client.Client.Query;
import io.colonnade.benchmarks.client.Client.RowCheck;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongFunction;

/** The workloads that are written as prepared statements, the same for both drivers. */
final class CqlOperations {
  static final int SLICE_ROWS = 100;

  private static final String QUORUM = "LOCAL_QUORUM";
  private static final String PERSON = "id, name, email, age, balance, score, active";
  private static final String EVENT = "stream, seq, name, amount, weight";
  private static final String READ_PERSON = "SELECT " + PERSON + " FROM bench.person WHERE id = ?";

  /** A queue partition holds this many rows, of which all but the last ten are deleted. */
  private static final int QUEUE_ROWS = 500;

  private static final int QUEUE_LIVE_ROWS = 10;
  private static final int QUEUES = 100;
  private static final int SCAN_ROWS = 1000;

  private final Client client;
  private final long keys;

  /** {@code keys} is the number of people. The other tables are sized in proportion. */
  CqlOperations(Client client, long keys) {
    this.client = client;
    this.keys = keys;
  }

  long people() {
    return keys;
  }

  long streams() {
    return keys / SLICE_ROWS;
  }

  private long images() {
    return keys / 100;
  }

  void fill(Table table, Load load) {
    client.execute(table.creation());
    switch (table) {
      case PERSON -> load.fill(write(), keys);
      case EVENT -> load.fill(writeEvent("event", SLICE_ROWS), streams() * SLICE_ROWS);
      case QUEUE -> fillQueues(load);
      case IMAGE -> load.fill(writeBlob(), images());
      case CLAIM, TALLY -> {}
    }
  }

  Operation read(String consistency) {
    return select(128, keys, client.prepare(READ_PERSON, consistency), 1, Samples::checkPerson);
  }

  Operation blockingRead() {
    Query query = client.prepare(READ_PERSON, QUORUM);
    return new Operation(
        1,
        random -> random.nextLong(keys),
        key -> completedFuture(query.sendAndWait(Samples.id(key))),
        rows(1, Samples::checkPerson));
  }

  Operation write() {
    String cql = "INSERT INTO bench.person (" + PERSON + ") VALUES (?, ?, ?, ?, ?, ?, ?)";
    return modify(128, keys, cql, Samples::personValues);
  }

  Operation slice() {
    return select(32, streams(), events("event", ""), SLICE_ROWS, Samples::checkEvent);
  }

  Operation reversedSlice() {
    RowCheck check = (key, index, row) -> Samples.checkEvent(key, SLICE_ROWS - 1 - index, row);
    return select(32, streams(), events("event", " ORDER BY seq DESC"), SLICE_ROWS, check);
  }

  Operation tombstoneSlice() {
    int first = QUEUE_ROWS - QUEUE_LIVE_ROWS;
    RowCheck check = (key, index, row) -> Samples.checkEvent(key, first + index, row);
    return select(32, QUEUES, events("queue", ""), QUEUE_LIVE_ROWS, check);
  }

  /** Reads a thousand partitions from a random token in the first half of the ring. */
  Operation scan() {
    String cql = "SELECT " + PERSON + " FROM bench.person WHERE token(id) > ? LIMIT " + SCAN_ROWS;
    Query query = client.prepare(cql, QUORUM);
    RowCheck check =
        (token, index, row) ->
            Samples.checkPerson(Samples.key(requireNonNull(row.text(0))), index, row);
    return new Operation(
        4, random -> random.nextLong(Long.MIN_VALUE, 0), query::send, rows(SCAN_ROWS, check));
  }

  Operation readBlob() {
    Query query = client.prepare("SELECT body FROM bench.image WHERE id = ?", QUORUM);
    return select(8, images(), query, 1, Samples::checkBlob);
  }

  Operation writeBlob() {
    String cql = "INSERT INTO bench.image (id, body) VALUES (?, ?)";
    return modify(8, images(), cql, key -> new Object[] {Samples.id(key), Samples.blob(key)});
  }

  /** Every key is new, also to other client JVMs, so every insert must be applied. */
  Operation conditionalInsert() {
    Query query =
        client.prepare("INSERT INTO bench.claim (id, owner) VALUES (?, ?) IF NOT EXISTS", QUORUM);
    AtomicLong next = new AtomicLong(System.currentTimeMillis() * 1_000_000);
    return new Operation(
        32,
        random -> next.getAndIncrement(),
        key -> query.send(Samples.id(key), Samples.name(key)),
        (key, result) -> Samples.require(client.wasApplied(requireNonNull(result)), key));
  }

  Operation counter() {
    String cql = "UPDATE bench.tally SET hits = hits + 1 WHERE id = ?";
    return modify(32, keys, cql, key -> new Object[] {Samples.id(key)});
  }

  private void fillQueues(Load load) {
    load.fill(writeEvent("queue", QUEUE_ROWS), QUEUES * QUEUE_ROWS);
    int dead = QUEUE_ROWS - QUEUE_LIVE_ROWS;
    String cql = "DELETE FROM bench.queue WHERE stream = ? AND seq = ?";
    LongFunction<Object[]> values = n -> new Object[] {Samples.id(n / dead), (int) (n % dead)};
    load.fill(modify(128, 1, cql, values), (long) QUEUES * dead);
  }

  private Operation writeEvent(String table, int rows) {
    String cql = "INSERT INTO bench." + table + " (" + EVENT + ") VALUES (?, ?, ?, ?, ?)";
    return modify(128, 1, cql, n -> Samples.eventValues(n / rows, (int) (n % rows)));
  }

  private Query events(String table, String order) {
    return client.prepare(
        "SELECT " + EVENT + " FROM bench." + table + " WHERE stream = ?" + order, QUORUM);
  }

  private Operation select(int inFlight, long count, Query query, int rows, RowCheck check) {
    return new Operation(
        inFlight,
        random -> random.nextLong(count),
        key -> query.send(Samples.id(key)),
        rows(rows, check));
  }

  private Operation modify(int inFlight, long count, String cql, LongFunction<Object[]> values) {
    Query query = client.prepare(cql, QUORUM);
    return new Operation(
        inFlight,
        random -> random.nextLong(count),
        key -> query.send(values.apply(key)),
        Operation.ACKNOWLEDGED);
  }

  private Operation.Check rows(int expected, RowCheck check) {
    return (key, result) ->
        Samples.require(client.read(requireNonNull(result), key, check) == expected, key);
  }
}
