package io.colonnade.it.objects;

import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.driver.Keyspace;
import io.colonnade.driver.objects.ObjectInfo;
import io.colonnade.driver.objects.ObjectStore;
import io.colonnade.driver.objects.PutOptions;
import io.colonnade.it.harness.OnBothServers;
import io.colonnade.it.harness.Server;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;

/** The code in docs/objects.md. */
@OnBothServers
class ObjectsGuideTest {
  @Parameter Server server;

  @Test
  void putsGetsAndReplaces() throws IOException {
    Keyspace shop = server.session().keyspace(server.keyspace());
    InputStream upload = new ByteArrayInputStream(new byte[] {1, 2, 3});
    InputStream retouched = new ByteArrayInputStream(new byte[] {4});
    ByteArrayOutputStream response = new ByteArrayOutputStream();

    ObjectStore images = shop.objectStore("images").createIfAbsent();
    ObjectInfo info = images.put("rx.jpg", upload, "image/jpeg");
    try (InputStream in = images.get("rx.jpg").orElseThrow().open()) {
      in.transferTo(response);
    }

    PutOptions options = PutOptions.of("image/jpeg").metadata(Map.of("by", "ann"));
    images.put("rx.jpg", retouched, options.ifMatch(info.etag()));

    assertThat(response.toByteArray()).containsExactly(1, 2, 3);
    assertThat(images.info("rx.jpg").orElseThrow().metadata()).containsEntry("by", "ann");
  }
}
