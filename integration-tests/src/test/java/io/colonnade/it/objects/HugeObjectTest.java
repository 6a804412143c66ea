package io.colonnade.it.objects;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import com.google.common.hash.HashingInputStream;
import com.google.common.io.ByteSource;
import io.colonnade.driver.RequestTimeout;
import io.colonnade.driver.Session;
import io.colonnade.driver.objects.ObjectStore;
import io.colonnade.it.harness.OnBothServers;
import io.colonnade.it.harness.Server;
import io.colonnade.servers.Jvm;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Tag("long")
@OnBothServers
class HugeObjectTest extends StoreFixture {
  private static final long GIB = 1L << 30;

  HugeObjectTest(Server server) {
    super(server);
  }

  @Test
  @Timeout(value = 15, unit = TimeUnit.MINUTES)
  void aGibibyteGoesInAndOutOfA128MibHeap() throws Exception {
    List<String> command =
        Jvm.tethered(
            List.of("-Xmx128m", "-XX:MaxDirectMemorySize=64m", "-XX:+ExitOnOutOfMemoryError"),
            Jvm.classPath(),
            Client.class.getName(),
            List.of(server.contactPoint(), server.keyspace()));
    Process client = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(client.getInputStream().readAllBytes(), UTF_8);

    String expected = content(GIB).hash(Hashing.sha256()).toString();
    assertThat(output).contains("Read " + GIB + " bytes with hash " + expected);
    assertThat(store.info("huge").orElseThrow().etag()).isEqualTo(expected);
  }

  /** Random bytes whose period is no multiple of a chunk, so that a misplaced chunk shows. */
  private static ByteSource content(long size) {
    return ByteSource.concat(Collections.nCopies(1100, ByteSource.wrap(bytes(1_000_003, 1))))
        .slice(0, size);
  }

  public static final class Client {
    private Client() {}

    public static void main(String[] args) throws IOException {
      try (Session session = Session.connect(args[0]);
          InputStream source = content(GIB).openStream()) {
        ObjectStore store =
            session
                .keyspace(args[1])
                .objectStore("images")
                .with(RequestTimeout.of(Duration.ofMinutes(1)));
        store.put("huge", source, TYPE);
        HashingInputStream in =
            new HashingInputStream(Hashing.sha256(), store.get("huge").orElseThrow().open());
        long size = in.transferTo(OutputStream.nullOutputStream());
        System.out.println("Read " + size + " bytes with hash " + in.hash());
      }
    }
  }
}
