package io.colonnade.node.internal.transport;

import io.colonnade.node.internal.auth.Authenticator;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.frame.FrameReader;
import io.colonnade.protocol.message.Request;
import io.colonnade.protocol.message.Request.Startup;
import io.colonnade.protocol.message.Response;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes a new connection through STARTUP and its login. Confined to its event loop. */
final class Handshake {
  static final Response SUPPORTED =
      new Response.Supported(
          new TreeMap<>(
              Map.of(
                  Startup.CQL_VERSION,
                  List.of("3.4.7"),
                  Startup.COMPRESSION,
                  List.of(Startup.LZ4),
                  "PROTOCOL_VERSIONS",
                  List.of("4/v4", "5/v5"))));

  private enum Step {
    STARTUP,
    LOGIN,
    CHECKING_LOGIN,
    DONE
  }

  private final Loop loop;
  private final FrameReader reader;
  private final Outbox outbox;
  private final @Nullable Authenticator authenticator;
  private final Consumer<@Nullable String> onDone;
  private Step step = Step.STARTUP;

  /** {@code onDone} is given the client's role, or null if there is no authenticator. */
  Handshake(
      Loop loop,
      FrameReader reader,
      Outbox outbox,
      @Nullable Authenticator authenticator,
      Consumer<@Nullable String> onDone) {
    this.loop = loop;
    this.reader = reader;
    this.outbox = outbox;
    this.authenticator = authenticator;
    this.onDone = onDone;
  }

  /** Whether the protocol version is settled. */
  boolean hasStarted() {
    return step != Step.STARTUP;
  }

  /** Answers the next request of the handshake, and throws a protocol error for any other. */
  void accept(int stream, Request request) {
    if (step == Step.STARTUP && request instanceof Startup startup) {
      start(stream, startup.options());
    } else if (step == Step.LOGIN
        && authenticator != null
        && request instanceof Request.AuthResponse login) {
      step = Step.CHECKING_LOGIN;
      authenticator.authenticate(
          login.token(),
          loop,
          Callback.of(role -> admit(stream, role), error -> refuse(stream, error)));
    } else {
      throw outOfTurn();
    }
  }

  CqlException outOfTurn() {
    return CqlException.protocol(
        switch (step) {
          case STARTUP -> "Unexpected message: a connection begins with OPTIONS or STARTUP";
          case LOGIN -> "Unexpected message: log in with AUTH_RESPONSE first";
          case CHECKING_LOGIN -> "Unexpected message: the login is still being checked";
          case DONE -> "Unexpected message: this connection has finished its handshake";
        });
  }

  private void start(int stream, Map<String, String> options) {
    if (!options.getOrDefault(Startup.CQL_VERSION, "").startsWith("3.")) {
      throw CqlException.protocol("STARTUP needs a CQL_VERSION of 3.x, such as 3.0.0");
    }
    String compression = options.get(Startup.COMPRESSION);
    boolean lz4 = Startup.LZ4.equalsIgnoreCase(compression);
    if (compression != null && !lz4) {
      throw CqlException.protocol("The only compression is lz4, not " + compression);
    }
    outbox.send(
        stream,
        authenticator == null
            ? new Response.Ready()
            : new Response.Authenticate(Authenticator.CLASS_NAME));
    outbox.startFraming(lz4);
    reader.start(outbox.version(), lz4);
    step = Step.LOGIN;
    if (authenticator == null) {
      finish(null);
    }
  }

  private void admit(int stream, String role) {
    outbox.send(stream, new Response.AuthSuccess(null));
    finish(role);
  }

  private void refuse(int stream, CqlException error) {
    step = Step.LOGIN;
    outbox.fail(stream, error);
  }

  private void finish(@Nullable String role) {
    step = Step.DONE;
    onDone.accept(role);
  }
}
