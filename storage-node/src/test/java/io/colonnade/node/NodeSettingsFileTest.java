package io.colonnade.node;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NodeSettingsFileTest {
  private static final String FULL =
      """
      # A node in the second rack.
      data: store
      listen: 10.0.0.2
      port: 9142
      admin-port: 9180
      seeds:
        - 10.0.0.1
        - "[::1]:7001"
      seed-timeout: 5m
      datacenter: no
      rack: 010
      memory: 2 GiB
      hints: off
      superuser:
        name: admin
        password: sesame
      client-tls: {certificate: node.crt, key: node.key}
      peer-tls:
        # Not yet.
      """;

  @TempDir Path folder;

  @Test
  void everyKindOfValueIsReadAsItWasTyped() throws IOException {
    assertIsFull(read(FULL).toBuilder().build());
  }

  @Test
  void aFileSavedOnWindowsReadsTheSame() throws IOException {
    assertIsFull(read("\uFEFF" + FULL.replace("\n", "  \r\n")).toBuilder().build());
  }

  private void assertIsFull(NodeSettings settings) {
    assertThat(settings.data()).isEqualTo(folder.resolve("store"));
    assertThat(settings.port()).isEqualTo(9142);
    assertThat(settings.peerPort()).isEqualTo(7000);
    assertThat(settings.adminPort()).hasValue(9180);
    assertThat(settings.seeds()).containsExactly("10.0.0.1", "[::1]:7001");
    assertThat(settings.seedTimeout()).isEqualTo(Duration.ofMinutes(5));
    assertThat(settings.datacenter()).isEqualTo("no");
    assertThat(settings.rack()).isEqualTo("010");
    assertThat(settings.memoryBytes()).isEqualTo(2L << 30);
    assertThat(settings.hints()).isFalse();
    assertThat(settings.security().toString())
        .contains("passwords=true", "clientTls=true", "peerTls=false", "insecure=false")
        .doesNotContain("sesame");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "# Nothing yet.\n", "---\n"})
  void anEmptyFileGivesTheDefaults(String text) throws IOException {
    assertThat(read(text).with("data", "here").toBuilder().build().port()).isEqualTo(9042);
  }

  @Test
  void theEnvironmentBeatsTheFileAndAnOptionBeatsBoth() throws IOException {
    Map<String, String> environment =
        Map.of(
            "COLONNADE_NODE_PORT", "1",
            "COLONNADE_NODE_RACK", "r2",
            "COLONNADE_NODE_SEEDS", "a, b:7001",
            "COLONNADE_NODE_DATA", "relative",
            "COLONNADE_PASSWORD", "for another program");

    NodeSettings settings =
        read(FULL).overriddenBy(environment).with("port", "2").toBuilder().build();

    assertThat(settings.port()).isEqualTo(2);
    assertThat(settings.rack()).isEqualTo("r2");
    assertThat(settings.seeds()).containsExactly("a", "b:7001");
    assertThat(settings.data()).isEqualTo(Path.of("relative"));
    assertThat(settings.listen()).isEqualTo("10.0.0.2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          peer_port: 1                   | line 2: there is no setting 'peer_port'. Did you mean peer-port?
          seed: a                        | Did you mean seeds?
          client_tls: {key: k}           | Did you mean client-tls.key?
          peer-tls: {cert: c}            | Did you mean peer-tls.certificate?
          rak: {}                        | Did you mean rack?
          rack: {}                       | line 2: rack takes a plain value
          client-tls: {trusted: ~/a.crt} | a path without ~
          superuser: {reset: true}       | superuser.reset also needs superuser.name
          num_tokens: 16                 | The settings are data, listen, port,
          port: nine                     | line 2: port must be a whole number, but is 'nine'.
          port: 70000                    | line 2: The port must be from 0 to 65535
          port:                          | port must be a whole number, but is ''.
          port: [1, 2]                   | takes one value
          memory: 4096                   | a size such as 512MiB or 4GiB
          insecure: maybe                | true or false
          data: again                    | line 2: data is given twice.
          peer-tls: {key: k}             | peer-tls.key also needs peer-tls.certificate and peer-tls.trusted.
          superuser: {name: admin}       | also needs superuser.password
          superuser: {password: *secret} | Quote one that begins with a symbol
          superuser: {password: "secret  | this is not YAML
          --- {port: 1}                  | one YAML document
          """)
  void aMistakeIsNamedWithItsLine(String line, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read("data: here\n" + line).toBuilder())
        .withMessageStartingWith(folder.resolve("node.yaml") + ", line ")
        .withMessageContaining(message)
        .withMessageNotContaining("secret");
  }

  @Test
  void aMissingSpaceIsBlamedOnItsOwnLine() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read("data: here\nport:9043\n\nrack: r\n"))
        .withMessageContaining("line 2: this is not YAML");
  }

  @Test
  void aTabOrAnotherEncodingIsNamed() throws IOException {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read("peer-tls:\n\tkey: k"))
        .withMessageContainingAll("line 2", "TAB");

    Path wide = Files.writeString(folder.resolve("wide.yaml"), "port: 1", UTF_16);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> NodeSettingsFile.read(wide))
        .withMessageContaining("Save it as UTF-8");
  }

  @Test
  void anUnknownVariableIsAMistakeToo() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> NodeSettingsFile.empty().overriddenBy(Map.of("COLONNADE_NODE_SEED", "a")))
        .withMessage("COLONNADE_NODE_SEED is no setting. Did you mean COLONNADE_NODE_SEEDS?");
  }

  private NodeSettingsFile read(String text) throws IOException {
    return NodeSettingsFile.read(Files.writeString(folder.resolve("node.yaml"), text));
  }
}
