package io.colonnade.it.driver;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.colonnade.driver.InvalidQueryException;
import io.colonnade.driver.Page;
import io.colonnade.driver.PageSize;
import io.colonnade.driver.Result;
import io.colonnade.driver.Row;
import io.colonnade.driver.Session;
import io.colonnade.driver.SessionBuilder;
import io.colonnade.driver.Statement;
import io.colonnade.driver.internal.lane.RowPage;
import io.colonnade.it.harness.OnBothServers;
import io.colonnade.it.harness.Server;
import io.colonnade.servers.proxy.Fault;
import io.colonnade.servers.proxy.FaultProxy;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@OnBothServers
class PagingTest {
  private static final int ROWS = 20;
  private static final List<Integer> ALL = IntStream.range(0, ROWS).boxed().toList();

  @Parameter Server server;
  private Session session;
  private Statement query;

  @BeforeParameterizedClassInvocation
  static void fillTable(Server server) {
    String table = server.keyspace() + ".\"Wide\"";
    server.session().execute("CREATE TABLE " + table + " (k int, c int, PRIMARY KEY (k, c))");
    server
        .session()
        .executeAll(
            IntStream.range(0, 30 * ROWS)
                .mapToObj(
                    i ->
                        Statement.of(
                            "INSERT INTO " + table + " (k, c) VALUES (?, ?)", i / ROWS, i % ROWS)))
        .orThrow();
  }

  @BeforeEach
  void nameQuery() {
    session = server.session().with(PageSize.of(3));
    query = partition(1);
  }

  private Statement partition(int key) {
    return Statement.of("SELECT c FROM " + server.keyspace() + ".\"Wide\" WHERE k = ?", key);
  }

  private static List<Integer> numbers(Iterable<Row> rows) {
    List<Integer> numbers = new ArrayList<>();
    rows.forEach(row -> numbers.add(row.getInt(0)));
    return numbers;
  }

  @Test
  void iterationAndStreamsCrossPages() {
    Result result = session.execute(query);

    assertThat(result.currentPage()).hasSize(3);
    assertThat(numbers(result)).isEqualTo(ALL);
    assertThat(result.stream().map(row -> row.getInt("c"))).isEqualTo(ALL);
    assertThat(session.with(PageSize.UNPAGED).execute(query).currentPage()).hasSize(ROWS);
  }

  @Test
  void pagesCanBeFetchedWithoutBlocking() {
    Result page = session.executeAsync(query).join();
    List<Integer> seen = numbers(page.currentPage());
    while (page.hasMorePages()) {
      page = page.nextPageAsync().join();
      seen.addAll(numbers(page.currentPage()));
    }

    assertThat(seen).isEqualTo(ALL);
  }

  @Test
  void aPublisherSendsEveryRow() {
    List<Row> rows = new CopyOnWriteArrayList<>();
    CompletableFuture<Void> done = new CompletableFuture<>();
    session
        .publish(query)
        .subscribe(
            new Flow.Subscriber<>() {
              private Flow.Subscription subscription;

              @Override
              public void onSubscribe(Flow.Subscription given) {
                subscription = given;
                subscription.request(1);
              }

              @Override
              public void onNext(Row row) {
                rows.add(row);
                subscription.request(1);
              }

              @Override
              public void onError(Throwable failure) {
                done.completeExceptionally(failure);
              }

              @Override
              public void onComplete() {
                done.complete(null);
              }
            });
    done.join();

    assertThat(numbers(rows)).isEqualTo(ALL);
  }

  @ParameterizedTest
  @CsvSource({"5, 4", "7, 3", "20, 1", "21, 1"})
  void aFullLastPageDoesNotSayThatThereIsMore(int size, int expectedPages) {
    List<Page<Row>> pages = new ArrayList<>(List.of(session.page(query, size, null)));
    while (pages.get(pages.size() - 1).hasNext()) {
      pages.add(session.page(query, size, pages.get(pages.size() - 1).next().orElseThrow()));
    }

    assertThat(pages).hasSize(expectedPages);
    assertThat(pages.stream().flatMap(page -> numbers(page.items()).stream())).isEqualTo(ALL);
  }

  @Test
  void aCursorIsUrlSafeAndTiedToItsQueryAndValues() {
    String cursor = session.page(query, 5, null).next().orElseThrow();

    assertThat(cursor).matches("[A-Za-z0-9_-]+");
    assertThatThrownBy(() -> session.page(partition(2), 5, cursor))
        .isInstanceOf(InvalidQueryException.class);
    for (String bad :
        List.of(
            "",
            "%%%",
            cursor.substring(1),
            (cursor.startsWith("A") ? "B" : "A") + cursor.substring(1))) {
      assertThatThrownBy(() -> session.page(query, 5, bad))
          .isInstanceOf(InvalidQueryException.class)
          .hasMessageContaining("cursor");
    }
  }

  @Test
  void aSignedCursorWorksInAnySessionThatHasTheKeyAndInNoOther() {
    SessionBuilder signing =
        Session.builder()
            .contactPoints(server.contactPoint())
            .cursorKey(new byte[] {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16});
    try (Session one = signing.build();
        Session other = signing.build()) {
      String signed = one.page(query, 5, null).next().orElseThrow();
      String unsigned = session.page(query, 5, null).next().orElseThrow();

      assertThat(numbers(other.page(query, 2, signed).items())).containsExactly(5, 6);
      assertThatThrownBy(() -> other.page(query, 2, unsigned))
          .isInstanceOf(InvalidQueryException.class);
    }
  }

  @Test
  void anEmptyPageEndsNothing() {
    byte[] afterThree = ((RowPage) session.execute(query)).pagingState();
    try (FaultProxy proxy = FaultProxy.inFrontOf(server.contactPoint());
        Session proxied =
            Session.builder()
                .contactPoints(proxy.contactPoint())
                .addressTranslator(proxy::translate)
                .defaults(PageSize.of(3))
                .build()) {
      proxied.execute(query);
      AtomicInteger requests = new AtomicInteger();
      proxy.addRule(
          seen ->
              seen.runs("Wide") && requests.getAndIncrement() % 2 == 0
                  ? Fault.emptyPage(requireNonNullElse(seen.options().pagingState(), afterThree))
                  : null);

      assertThat(numbers(proxied.execute(query))).isEqualTo(ALL.subList(3, ROWS));
      assertThat(proxied.execute(query).first().orElseThrow().getInt(0)).isEqualTo(3);
      Page<Row> page = proxied.page(query, 4, null);
      assertThat(numbers(page.items())).containsExactly(3, 4, 5, 6);
      assertThat(page.hasNext()).isTrue();
    }
  }

  @Test
  void aScanReadsEveryRowOnce() {
    try (Stream<Row> rows =
        server.session().with(PageSize.of(7)).scan(server.keyspace(), "Wide", "k", "c")) {
      assertThat(rows.map(row -> row.getInt("k") * ROWS + row.getInt("c")).sorted())
          .isEqualTo(IntStream.range(0, 30 * ROWS).boxed().toList());
    }
    assertThatThrownBy(() -> session.scan(server.keyspace(), "wide"))
        .hasMessageContaining("no table");
  }
}
