package io.colonnade.node.internal.transport;

import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.protocol.Consistency;
import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.bytes.WireReader;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.frame.FrameListener;
import io.colonnade.protocol.frame.FrameReader;
import io.colonnade.protocol.frame.FrameWriter;
import io.colonnade.protocol.frame.Frames;
import io.colonnade.protocol.message.QueryOptions;
import io.colonnade.protocol.message.Request;
import io.colonnade.protocol.message.Response;
import io.colonnade.protocol.message.ResponseExtras;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledByteBufAllocator;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Queue;

/** A blocking client that sends whatever it is told to. */
final class RawClient implements FrameListener, AutoCloseable {
  record Answer(int stream, Response response, List<String> warnings) {
    CqlException error() {
      assertThat(response).isInstanceOf(Response.Failure.class);
      return ((Response.Failure) response).error();
    }
  }

  private final Socket socket = new Socket();
  private final ProtocolVersion version;
  private final FrameReader reader = FrameReader.ofResponses(Frames.MAX_BODY_BYTES, this);
  private final FrameWriter writer =
      FrameWriter.ofRequests(UnpooledByteBufAllocator.DEFAULT, this::writeBuffer);
  private final Queue<Answer> answers = new ArrayDeque<>();
  private final byte[] input = new byte[64 << 10];

  RawClient(InetSocketAddress address, ProtocolVersion version) throws IOException {
    this.version = version;
    socket.setSoTimeout(60_000);
    socket.setTcpNoDelay(true);
    socket.setReceiveBufferSize(input.length);
    socket.connect(address);
  }

  static Request query(String cql) {
    return new Request.Query(cql, QueryOptions.of(Consistency.ONE));
  }

  Response start(boolean lz4) throws IOException {
    Map<String, String> options = new HashMap<>(Map.of("CQL_VERSION", "3.0.0"));
    if (lz4) {
      options.put("COMPRESSION", "lz4");
    }
    Response response = call(new Request.Startup(options)).response();
    reader.start(version, lz4);
    writer.start(version, lz4);
    return response;
  }

  Answer call(Request request) throws IOException {
    send(1, request);
    return receive();
  }

  void send(int stream, Request request) {
    sendCopies(1, stream, request);
  }

  void sendCopies(int copies, int stream, Request request) {
    for (int i = 0; i < copies; i++) {
      request.write(writer.begin(version, 0, stream, request.opcode()), version);
      writer.end();
    }
    writer.flush();
  }

  void sendBody(int stream, int opcode, String hex) {
    writer.begin(version, 0, stream, opcode).writeRaw(bytes(hex));
    writer.end();
    writer.flush();
  }

  void sendRaw(String hex) {
    writeBuffer(Unpooled.wrappedBuffer(bytes(hex)));
  }

  Answer receive() throws IOException {
    assertThat(awaitAnswer()).as("an answer before the connection closes").isTrue();
    return answers.remove();
  }

  void awaitClosed() throws IOException {
    try {
      assertThat(awaitAnswer()).as("an answer, instead of the end: %s", answers).isFalse();
    } catch (SocketException reset) {
      assertThat(reset).hasMessageContaining("reset");
    }
  }

  private boolean awaitAnswer() throws IOException {
    while (answers.isEmpty()) {
      int count = socket.getInputStream().read(input);
      if (count < 0) {
        return false;
      }
      reader.read(Unpooled.wrappedBuffer(input, 0, count));
    }
    return true;
  }

  @Override
  public void onFrame(ProtocolVersion sent, int flags, int stream, int opcode, byte[] body) {
    WireReader in = new WireReader(body);
    List<String> warnings = ResponseExtras.read(in, flags).warnings();
    answers.add(new Answer(stream, Response.read(in, sent, opcode), warnings));
  }

  @Override
  public void onDiscarded(ProtocolVersion sent, int stream, CqlException reason) {
    throw reason;
  }

  private void writeBuffer(ByteBuf buffer) {
    try {
      socket.getOutputStream().write(ByteBufUtil.getBytes(buffer));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      buffer.release();
    }
  }

  private static byte[] bytes(String hex) {
    return HexFormat.of().parseHex(hex.replace(" ", ""));
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
