package io.colonnade.it.differential;

import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.it.harness.SharedServers;
import io.colonnade.node.LocalCluster;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Schema statements, DESCRIBE and the system tables give the same answers as on Cassandra. */
class SchemaStatementsTest {
  private static final int PAGE_SIZE = 3;

  @Test
  void nodeAnswersAsCassandraDoes() throws IOException {
    String cassandra = SharedServers.cassandra();
    String keyspace = Client.newKeyspace();
    String id = UUID.randomUUID().toString();
    int now = Math.toIntExact(Instant.now().getEpochSecond());
    List<String> statements =
        ScriptFile.read("schema.cql").stream()
            .map(line -> line.replace("$ks", keyspace).replace("$id", id))
            .toList();
    List<Difference> differences = new ArrayList<>();
    try (LocalCluster node = LocalCluster.start(1);
        Client reference = new Client(cassandra, keyspace, 1);
        Client subject = new Client(node.contactPoint(), keyspace, 1)) {
      for (String cql : statements) {
        Step step = new Step(cql, false, false, List.of(), PAGE_SIZE, 1, now);
        CompletableFuture<Outcome> expected = reference.run(step);
        Outcome actual = subject.run(step).join();
        if (!expected.join().matches(actual)) {
          differences.add(
              new Difference(List.of("the statements before it"), step, expected.join(), actual));
        }
      }
    }
    assertThat(statements).hasSizeGreaterThan(200);
    differences.forEach(System.out::println);
    assertThat(differences).extracting(Difference::step).isEmpty();
  }
}
