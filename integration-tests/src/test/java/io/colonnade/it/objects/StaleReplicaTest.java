package io.colonnade.it.objects;

import static io.colonnade.driver.ConsistencyLevel.ALL;
import static io.colonnade.driver.ConsistencyLevel.ONE;
import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.driver.Replication;
import io.colonnade.driver.Session;
import io.colonnade.driver.objects.ObjectStore;
import io.colonnade.node.LocalCluster;
import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.Test;

class StaleReplicaTest {
  /** So many that a read at ONE all but surely asks the stale replica for some. */
  private static final int CHUNKS = 40;

  @Test
  void anObjectIsReadWholeAtOneWhileAReplicaHasNoneOfItsChunks() throws IOException {
    byte[] content = StoreFixture.bytes(CHUNKS * StoreFixture.CHUNK, 1);
    try (LocalCluster cluster =
        LocalCluster.builder().nodes(3).hints(false).antiEntropy(false).start()) {
      try (Session writer = Session.connect(cluster.contactPoint())) {
        ObjectStore images =
            writer
                .keyspace("shop")
                .createIfAbsent(Replication.factor(3))
                .objectStore("images")
                .createIfAbsent();
        cluster.node(2).stop();
        images.put("rx.jpg", content, StoreFixture.TYPE);
      }
      cluster.node(2).start();

      try (Session reader = Session.connect(cluster.contactPoint())) {
        ObjectStore images = reader.keyspace("shop").objectStore("images");
        // This mends the manifest everywhere, and leaves the chunks as they are.
        assertThat(images.with(ALL).info("rx.jpg")).isPresent();
        assertThat(cluster.node(2).stored("SELECT chunk FROM shop.images_chunks")).isEmpty();

        try (InputStream in = images.with(ONE).get("rx.jpg").orElseThrow().open()) {
          assertThat(in).hasBinaryContent(content);
        }
      }
    }
  }
}
