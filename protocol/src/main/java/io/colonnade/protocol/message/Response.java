package io.colonnade.protocol.message;

import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.bytes.WireReader;
import io.colonnade.protocol.bytes.WireWriter;
import io.colonnade.protocol.error.CqlException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A message from a server. */
public sealed interface Response extends Message
    permits Result,
        Event,
        Response.Failure,
        Response.Ready,
        Response.Supported,
        Response.Authenticate,
        Response.AuthChallenge,
        Response.AuthSuccess {

  /**
   * Reads what is left of a frame's body after its {@link ResponseExtras}.
   *
   * @throws CqlException a protocol error, if the body is malformed
   */
  static Response read(WireReader in, ProtocolVersion version, int opcode) {
    return switch (opcode) {
      case Opcode.RESULT -> Result.read(in, version);
      case Opcode.ERROR -> new Failure(ErrorBody.read(in, version));
      case Opcode.EVENT -> Event.read(in);
      case Opcode.READY -> new Ready();
      case Opcode.SUPPORTED -> Supported.read(in);
      case Opcode.AUTHENTICATE -> new Authenticate(in.readString());
      case Opcode.AUTH_CHALLENGE -> new AuthChallenge(in.readBytes());
      case Opcode.AUTH_SUCCESS -> new AuthSuccess(in.readBytes());
      default -> throw CqlException.protocol("No response has the opcode " + opcode);
    };
  }

  /** The ERROR response. */
  record Failure(CqlException error) implements Response {
    @Override
    public int opcode() {
      return Opcode.ERROR;
    }

    @Override
    public void write(WireWriter out, ProtocolVersion version) {
      ErrorBody.write(out, error, version);
    }
  }

  /** Answers REGISTER, and STARTUP when no authentication is needed. */
  record Ready() implements Response {
    @Override
    public int opcode() {
      return Opcode.READY;
    }

    @Override
    public void write(WireWriter out, ProtocolVersion version) {}
  }

  /** The values that each STARTUP option may take. */
  record Supported(Map<String, List<String>> options) implements Response {
    private static Supported read(WireReader in) {
      Map<String, List<String>> options = new LinkedHashMap<>();
      for (int left = in.readShort(); left > 0; left--) {
        options.put(in.readString(), in.readStringList());
      }
      return new Supported(options);
    }

    @Override
    public int opcode() {
      return Opcode.SUPPORTED;
    }

    @Override
    public void write(WireWriter out, ProtocolVersion version) {
      out.writeCount(options.size());
      options.forEach((name, values) -> out.writeString(name).writeStringList(values));
    }
  }

  /** Answers STARTUP when the client has to authenticate. */
  record Authenticate(String authenticator) implements Response {
    @Override
    public int opcode() {
      return Opcode.AUTHENTICATE;
    }

    @Override
    public void write(WireWriter out, ProtocolVersion version) {
      out.writeString(authenticator);
    }
  }

  /** Asks for another step of authentication. */
  record AuthChallenge(byte @Nullable [] token) implements Response {
    @Override
    public int opcode() {
      return Opcode.AUTH_CHALLENGE;
    }

    @Override
    public void write(WireWriter out, ProtocolVersion version) {
      out.writeBytes(token);
    }
  }

  /** Ends authentication. */
  record AuthSuccess(byte @Nullable [] token) implements Response {
    @Override
    public int opcode() {
      return Opcode.AUTH_SUCCESS;
    }

    @Override
    public void write(WireWriter out, ProtocolVersion version) {
      out.writeBytes(token);
    }
  }
}
