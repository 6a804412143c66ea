package io.colonnade.node.internal.transport;

import static io.colonnade.node.internal.transport.RawClient.query;
import static io.colonnade.protocol.ProtocolVersion.V5;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.colonnade.node.internal.auth.NodeSecurity;
import io.colonnade.node.internal.auth.Passwords;
import io.colonnade.node.internal.auth.Superuser;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.schema.RoleChange;
import io.colonnade.node.internal.transport.RawClient.Answer;
import io.colonnade.protocol.error.ErrorCode;
import io.colonnade.protocol.message.Event;
import io.colonnade.protocol.message.Request;
import io.colonnade.protocol.message.Response;
import io.colonnade.protocol.message.Result;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LoginTest {
  private static final String HASH = new Passwords().hash("合い言葉");
  private static final NodeSecurity PASSWORDS = new NodeSecurity(true, null, null, null);

  @AutoClose
  private final ScriptedServer node = new ScriptedServer(PASSWORDS, ScriptedServer.SMALL);

  private RawClient client;

  @BeforeEach
  void connect() throws IOException {
    node.cluster.apply(new RoleChange.Create("ann", false, false, true, HASH, null));
    node.cluster.apply(new RoleChange.Create("staff", false, false, false, HASH, null));
    client = node.connect(V5);
    assertThat(client.start(true)).isInstanceOf(Response.Authenticate.class);
  }

  @Test
  void nothingRunsBeforeTheLoginAndAllAfterItRunsAsTheRole() throws IOException {
    assertThat(client.call(query("role")).error()).hasMessageContaining("log in");
    assertThat(client.call(new Request.Register(Set.of(Event.Type.SCHEMA_CHANGE))).error())
        .hasMessageContaining("log in");

    assertThat(logIn("\0ann\0合い言葉").response()).isInstanceOf(Response.AuthSuccess.class);

    assertThat(client.call(query("role")).response()).isEqualTo(new Result.SetKeyspace("ann"));
    assertThat(logIn("\0staff\0合い言葉").error()).hasMessageContaining("finished its handshake");
  }

  @Test
  void everyWrongLoginIsRefusedInTheSameWords() throws IOException {
    for (String token :
        new String[] {
          "\0ann\0wrong",
          "\0ann\0",
          "\0cassandra\0cassandra",
          "\0staff\0合い言葉",
          "\0ann\0" + "x".repeat(999)
        }) {
      Answer answer = logIn(token);
      assertThat(answer.error().code()).isEqualTo(ErrorCode.BAD_CREDENTIALS);
      assertThat(answer.error()).hasMessage("The role name or the password is wrong");
    }
    assertThat(logIn("staff\0ann\0合い言葉").error()).hasMessageContaining("SASL PLAIN");
    assertThat(client.call(new Request.AuthResponse(null)).error()).hasMessageContaining("SASL");
    assertThat(client.call(query("role")).error().code()).isEqualTo(ErrorCode.PROTOCOL_ERROR);
  }

  @Test
  void theLoopGoesOnWhileAPasswordIsChecked() throws IOException {
    CompletableFuture<Void> hasherFree = new CompletableFuture<>();
    node.env.hasher().execute(hasherFree::join);
    try {
      client.send(9, new Request.AuthResponse("\0ann\0合い言葉".getBytes(UTF_8)));

      assertThat(client.call(query("role")).error()).hasMessageContaining("still being checked");
    } finally {
      hasherFree.complete(null);
    }
    assertThat(client.receive().response()).isInstanceOf(Response.AuthSuccess.class);
  }

  @Test
  void aLoginDoesNotWaitForBackgroundWork() throws IOException {
    CompletableFuture<Void> workDone = new CompletableFuture<>();
    node.env.background().execute(workDone::join);
    try {
      assertThat(logIn("\0ann\0合い言葉").response()).isInstanceOf(Response.AuthSuccess.class);
    } finally {
      workDone.complete(null);
    }
  }

  @Test
  void droppingARoleClosesItsConnections() throws IOException {
    logIn("\0ann\0合い言葉");

    node.cluster.apply(new RoleChange.Drop("ann", false));

    client.awaitClosed();
  }

  @Test
  void theFirstSuperuserIsCreatedOnceAndHasNoDefault() throws IOException {
    assertThatThrownBy(() -> createFirst(null)).hasMessageContaining("no default password");
    assertThatThrownBy(() -> createFirst(new Superuser("ann", "x", false)))
        .hasMessageContaining("new role name");

    assertThat(createFirst(new Superuser("root", "first", false))).isTrue();
    assertThat(createFirst(new Superuser("root", "second", false))).isFalse();

    assertThat(node.cluster.metadata().schema().roles().get("root").passwordHash())
        .startsWith("$2a$10$")
        .doesNotContain("first");
    assertThat(logIn("\0root\0first").response()).isInstanceOf(Response.AuthSuccess.class);
  }

  @Test
  void aResetReplacesALostPassword() throws IOException {
    createFirst(new Superuser("root", "lost", false));

    createFirst(new Superuser("root", "found", true));

    assertThat(logIn("\0root\0lost").error().code()).isEqualTo(ErrorCode.BAD_CREDENTIALS);
    assertThat(logIn("\0root\0found").response()).isInstanceOf(Response.AuthSuccess.class);
  }

  @Test
  void hashesAreSaltedAndWeakOrOverlongInputIsRefused() {
    assertThat(new Passwords().hash("合い言葉")).isNotEqualTo(HASH);
    new Passwords().checkHash(HASH);
    assertThatThrownBy(() -> new Passwords().checkHash(HASH.replace("$10$", "$04$")))
        .hasMessageContaining("cost 10 to 14");
    assertThatThrownBy(() -> new Passwords().hash("x".repeat(73)))
        .hasMessageContaining("1 to 72 bytes");
  }

  private Answer logIn(String token) throws IOException {
    return client.call(new Request.AuthResponse(token.getBytes(UTF_8)));
  }

  private boolean createFirst(Superuser superuser) {
    CompletableFuture<Boolean> created = new CompletableFuture<>();
    new NodeSecurity(true, superuser, null, null)
        .createFirstSuperuser(
            node.cluster,
            node.env.loops().get(0),
            Callback.of(created::complete, created::completeExceptionally));
    return created.join();
  }
}
