package io.colonnade.it.mapper;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.driver.ColumnInfo;
import io.colonnade.driver.ColumnSchema;
import io.colonnade.driver.KeyspaceSchema;
import io.colonnade.it.harness.OnBothServers;
import io.colonnade.it.harness.Server;
import io.colonnade.servers.Jvm;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;

@OnBothServers
class ConcurrentSchemaTest {
  @Parameter Server server;

  @Test
  void eightProcessesCreateAndExtendOneSchemaAtOnce() throws Exception {
    String keyspace = server.keyspace() + "_race";
    List<Process> processes = new ArrayList<>();
    try {
      for (int i = 0; i < 8; i++) {
        processes.add(launch(keyspace, i));
      }
      for (Process process : processes) {
        BufferedReader output = process.inputReader(UTF_8);
        assertThat(output.lines().filter(SchemaRacer.CONNECTED::equals).findFirst()).isPresent();
      }
      for (Process process : processes) {
        process.getOutputStream().close();
      }
      for (Process process : processes) {
        String output = process.inputReader(UTF_8).lines().collect(joining("\n"));
        assertThat(process.waitFor()).as(output).isZero();
      }

      KeyspaceSchema schema = server.session().schema(keyspace).orElseThrow();
      assertThat(schema.table("shared").orElseThrow().columns())
          .extracting(ColumnSchema::name)
          .containsExactly("id", "a", "b", "c", "d", "home");
      assertThat(schema.userTypes().get("place"))
          .extracting(ColumnInfo::name)
          .containsExactlyInAnyOrder("town", "zip", "country");
      assertThat(server.session().execute("SELECT id FROM " + keyspace + ".shared").all())
          .hasSize(8);
    } finally {
      processes.forEach(Process::destroyForcibly);
      server.session().keyspace(keyspace).drop();
    }
  }

  private Process launch(String keyspace, int index) throws IOException {
    List<String> command = new ArrayList<>(List.of(Jvm.tool("java"), "-Xmx64m"));
    command.addAll(Jvm.SHORT_LIVED);
    command.addAll(
        List.of(
            "-cp",
            Jvm.classPath(),
            SchemaRacer.class.getName(),
            server.contactPoint(),
            keyspace,
            "" + index));
    return new ProcessBuilder(command).redirectErrorStream(true).start();
  }
}
