package io.colonnade.it.differential;

import static io.colonnade.it.differential.Step.UNPAGED;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.colonnade.it.harness.SharedServers;
import io.colonnade.node.LocalCluster;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The statements in the {@code data} scripts, one on each line, get the same answers from the node
 * as from Cassandra. Each SELECT that succeeds runs again at small page sizes.
 *
 * <ul>
 *   <li>{@code ! statement}: both refuse it, with the same class of error.
 *   <li>{@code accepted: statement} and {@code refused: statement}: a deliberate difference, listed
 *       in docs/cql.md. The word says what the node does, and Cassandra must do otherwise.
 *   <li>{@code statement <- a | b}: prepared, and run with these values.
 * </ul>
 */
class ScriptedTest {
  private static final Pattern LINE =
      Pattern.compile("(! |accepted: |refused: |)(.*?)(?: <- (.*))?");

  private static final List<Integer> PAGE_SIZES = List.of(1, 3);

  private static String cassandra;
  private static LocalCluster node;

  private final int now = (int) Instant.now().getEpochSecond();
  private final List<String> problems = new ArrayList<>();
  private Client reference;
  private Client subject;
  private long timestamp = 1_000;

  @BeforeAll
  static void start() {
    cassandra = SharedServers.cassandra();
    node = LocalCluster.start(1);
  }

  @AfterAll
  static void stop() {
    if (node != null) {
      node.close();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "syntax",
        "literals",
        "functions",
        "collections",
        "select",
        "writes",
        "conditions",
        "edges",
        "reading",
        "changing",
        "hints",
        "elements",
        "keys",
        "differences"
      })
  void nodeAnswersAsCassandraDoes(String script) throws IOException {
    List<String> lines = ScriptFile.read("data/" + script + ".cql");
    String keyspace = Client.newKeyspace();
    try (Client first = new Client(cassandra, keyspace, 1);
        Client second = new Client(node.contactPoint(), keyspace, 1)) {
      reference = first;
      subject = second;
      lines.forEach(this::run);
    }
    assertThat(problems).withFailMessage(() -> String.join("\n", problems)).isEmpty();
  }

  private void run(String line) {
    Matcher parts = LINE.matcher(line);
    assertThat(parts.matches()).isTrue();
    timestamp += 10;
    if (agree(parts, UNPAGED) && parts.group(1).isEmpty() && parts.group(2).startsWith("SELECT")) {
      PAGE_SIZES.forEach(size -> agree(parts, size));
    }
  }

  private boolean agree(Matcher parts, int pageSize) {
    boolean prepared = parts.group(3) != null;
    List<String> values = prepared ? Splitter.on(" | ").splitToList(parts.group(3)) : List.of();
    Step step =
        new Step(parts.group(2), pageSize == UNPAGED, prepared, values, pageSize, timestamp, now);
    CompletableFuture<Outcome> pending = reference.run(step);
    Outcome actual = subject.run(step).join();
    Outcome expected = pending.join();
    boolean same = actual.matches(expected);
    boolean asMarked =
        switch (parts.group(1)) {
          case "! " -> same && !actual.succeeded();
          case "accepted: " -> !same && actual.succeeded();
          case "refused: " -> !same && !actual.succeeded() && !actual.error().equals("ServerError");
          default -> same && (actual.succeeded() || pageSize != UNPAGED);
        };
    if (!asMarked) {
      problems.add("%s%n  Cassandra: %s%n  node:      %s".formatted(step, expected, actual));
    }
    return asMarked;
  }
}
