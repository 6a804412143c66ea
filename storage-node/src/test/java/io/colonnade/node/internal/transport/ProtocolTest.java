package io.colonnade.node.internal.transport;

import static io.colonnade.node.internal.transport.RawClient.query;
import static io.colonnade.protocol.ProtocolVersion.V4;
import static io.colonnade.protocol.ProtocolVersion.V5;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.colonnade.node.internal.auth.NodeSecurity;
import io.colonnade.node.internal.cluster.Member;
import io.colonnade.node.internal.cluster.MetadataChange;
import io.colonnade.node.internal.schema.KeyspaceChange;
import io.colonnade.node.internal.transport.RawClient.Answer;
import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.error.ErrorCode;
import io.colonnade.protocol.message.Event;
import io.colonnade.protocol.message.Event.NodeChange;
import io.colonnade.protocol.message.Opcode;
import io.colonnade.protocol.message.Request;
import io.colonnade.protocol.message.Response;
import io.colonnade.protocol.message.Result;
import io.colonnade.protocol.message.Rows;
import io.colonnade.protocol.message.SchemaChange;
import io.colonnade.protocol.ring.ReplicationStrategy;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ProtocolTest {
  @AutoClose
  private final ScriptedServer node = new ScriptedServer(NodeSecurity.NONE, ScriptedServer.SMALL);

  @ParameterizedTest
  @CsvSource({"V4,false", "V4,true", "V5,false", "V5,true"})
  void largeMessagesCrossInBothDirections(ProtocolVersion version, boolean lz4) throws IOException {
    RawClient client = node.connect(version);
    Response.Supported supported =
        (Response.Supported) client.call(new Request.Options()).response();
    assertThat(supported.options()).containsEntry("COMPRESSION", List.of("lz4"));
    assertThat(client.start(lz4)).isEqualTo(new Response.Ready());

    Rows rows = (Rows) client.call(query("rows 700000 " + "x".repeat(500_000))).response();

    assertThat(rows.toList().get(0)[0]).hasSize(700_000);
    assertThat(client.call(new Request.Options()).response()).isEqualTo(supported);
  }

  @Test
  void anUnknownVersionIsRefusedOnItsStreamInTheWordsThatDriversLookFor() throws IOException {
    RawClient client = node.connect(V4);
    client.sendRaw("42 00 0007 05 00000000");

    Answer answer = client.receive();

    assertThat(answer.stream()).isEqualTo(7);
    assertProtocolError(answer, "Invalid or unsupported protocol version");
    client.awaitClosed();
  }

  @Test
  void messagesOutOfTurnAreRefusedAndTheHandshakeGoesOn() throws IOException {
    RawClient client = node.connect(V4);
    assertProtocolError(client.call(query("rows 1")), "begins with OPTIONS or STARTUP");
    assertProtocolError(client.call(new Request.Register(Set.of())), "begins with");
    assertProtocolError(client.call(new Request.Startup(Map.of())), "needs a CQL_VERSION");
    assertProtocolError(
        client.call(new Request.Startup(Map.of("CQL_VERSION", "3.0.0", "COMPRESSION", "snappy"))),
        "not snappy");

    assertThat(client.start(false)).isEqualTo(new Response.Ready());

    assertProtocolError(client.call(new Request.Startup(Map.of())), "finished its handshake");
    client.sendRaw("05 00 0001 05 00000000");
    assertProtocolError(client.receive(), "started in V4");
    assertThat(node.started).hasValue(0);
  }

  @ParameterizedTest
  @CsvSource({
    "7,  7fffffff 00,          at byte 4: 2147483647 bytes are announced",
    "7,  00000002 c328 0001,   at byte 4: the string is not valid UTF-8",
    "7,  00000000 0063,        no consistency level has the code 99",
    "10, 0010 01,              16 bytes are announced",
    "13, 09,                   no kind of batch has the code 9",
    "11, 0001 0001 58,         found X",
    "8,  00000001,             No request has the opcode 8"
  })
  void aMalformedBodyFailsOnlyItsOwnRequest(int opcode, String body, String message)
      throws Exception {
    RawClient client = node.started(V5);
    client.send(1, query("hold"));

    client.sendBody(2, opcode, body);
    Answer answer = client.receive();

    assertThat(answer.stream()).isEqualTo(2);
    assertProtocolError(answer, message);
    node.answer(Result.Done.INSTANCE);
    assertThat(client.receive()).isEqualTo(new Answer(1, Result.Done.INSTANCE, List.of()));
  }

  @Test
  void aBadChecksumEndsThatConnectionAlone() throws IOException {
    RawClient bystander = node.started(V5);
    RawClient client = node.started(V5);

    client.sendRaw("090002 000000");

    assertProtocolError(client.receive(), "CRC24");
    client.awaitClosed();
    assertThat(bystander.call(query("rows 1")).response()).isInstanceOf(Rows.class);
  }

  @ParameterizedTest
  @EnumSource
  void anOversizedRequestIsRefusedAndTheConnectionLives(ProtocolVersion version)
      throws IOException {
    RawClient client = node.started(version);

    assertThat(client.call(query("x".repeat(2 << 20))).error())
        .hasMessageContaining("over the limit of 1048576 bytes");
    assertThat(client.call(query("rows 1")).response()).isInstanceOf(Rows.class);
  }

  @Test
  void anOversizedRequestIsRefusedFromItsHeaderAndSoonerBeforeTheHandshake() throws IOException {
    RawClient client = node.connect(V4);

    client.sendRaw("04 00 0001 01 00010001");

    assertThat(client.receive().error()).hasMessageContaining("over the limit of 65536 bytes");
    assertThat(node.server.memoryUsed()).isZero();
  }

  @Test
  void aBugInAStatementIsAServerErrorForThatRequest() throws IOException {
    RawClient client = node.started(V5);

    assertThat(client.call(query("boom")).error().code()).isEqualTo(ErrorCode.SERVER_ERROR);
    assertThat(node.server.stats().errors(ErrorCode.SERVER_ERROR)).isEqualTo(1);
    assertThat(client.call(query("rows 1")).response()).isInstanceOf(Rows.class);
  }

  @Test
  void warningsArriveAndASecondAnswerDoesNot() throws IOException {
    RawClient client = node.started(V4);

    assertThat(client.call(query("warn careful")).warnings()).containsExactly("careful");
    assertThat(client.call(query("rows 1")).response()).isInstanceOf(Rows.class);
  }

  @Test
  void aCustomPayloadIsPassedOver() throws IOException {
    RawClient client = node.started(V4);

    client.sendRaw("04 04 0001 07 00000015 0001 0001 6b 00000001 76 00000004 726f6c65 0001 00");

    assertThat(client.receive().response()).isEqualTo(new Result.SetKeyspace("null"));
  }

  @Test
  void clientsHearOfTheEventsThatTheyRegisteredFor() throws IOException {
    RawClient all = node.started(V5);
    RawClient statusOnly = node.started(V4);
    all.call(new Request.Register(EnumSet.allOf(Event.Type.class)));
    statusOnly.call(new Request.Register(Set.of(Event.Type.STATUS_CHANGE)));
    Member joiner = OneNodeCluster.member(2);

    node.cluster.apply(
        new MetadataChange.Join(joiner, null, node.cluster.metadata().topologyEpoch()));
    for (var fetching : node.cluster.metadata().fetching()) {
      node.cluster.apply(
          new MetadataChange.Fetched(fetching, node.cluster.metadata().topologyEpoch()));
    }
    node.cluster.apply(
        new KeyspaceChange.Create("shop", false, new ReplicationStrategy.Simple(1), true, null));
    Member joined = node.cluster.metadata().member(joiner.hostId());
    node.cluster.livenessListeners.forEach(listener -> listener.onChange(joined, false));

    Answer down = event(new Event.NodeChanged(NodeChange.DOWN, joiner.cqlAddress()));
    SchemaChange created =
        new SchemaChange(SchemaChange.Kind.CREATED, SchemaChange.Target.KEYSPACE, "shop", "");
    assertThat(List.of(all.receive(), all.receive(), all.receive()))
        .containsExactly(
            event(new Event.NodeChanged(NodeChange.NEW_NODE, joiner.cqlAddress())),
            event(new Event.SchemaChanged(created)),
            down);
    assertThat(statusOnly.receive()).isEqualTo(down);
  }

  @Test
  void aPortInUseIsNamed() {
    assertThatThrownBy(() -> new CqlServer(node.env, node.server.address(), NodeSecurity.NONE, 0))
        .hasMessageContaining("127.0.0.1:" + node.server.address().getPort());
  }

  @Test
  void aRequestRightBehindStartupIsReadAsAgreed() throws IOException {
    RawClient client = node.connect(V4);

    client.sendRaw(
        "04 00 0001 01 00000014 0001 000b 43514c5f56455253494f4e 0003 332e30"
            + "04 00 0002 05 00000000");

    assertThat(client.receive().response().opcode()).isEqualTo(Opcode.READY);
    assertThat(client.receive().response().opcode()).isEqualTo(Opcode.SUPPORTED);
  }

  private static Answer event(Event event) {
    return new Answer(-1, event, List.of());
  }

  private static void assertProtocolError(Answer answer, String message) {
    assertThat(answer.error().code()).isEqualTo(ErrorCode.PROTOCOL_ERROR);
    assertThat(answer.error()).hasMessageContaining(message);
  }
}
