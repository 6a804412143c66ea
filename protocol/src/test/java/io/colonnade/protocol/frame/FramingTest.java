package io.colonnade.protocol.frame;

import static io.colonnade.protocol.ProtocolVersion.V4;
import static io.colonnade.protocol.ProtocolVersion.V5;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.error.ErrorCode;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledByteBufAllocator;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FramingTest {
  private static final int LIMIT = 4 << 20;

  private final Random random = new Random(2);
  private final Received received = new Received();
  private final FrameReader reader = FrameReader.ofRequests(LIMIT, received, received);
  private final List<byte[]> buffers = new ArrayList<>();
  private final FrameWriter writer =
      FrameWriter.ofRequests(
          UnpooledByteBufAllocator.DEFAULT,
          buffer -> {
            buffers.add(ByteBufUtil.getBytes(buffer));
            buffer.release();
          });

  @ParameterizedTest
  @CsvSource({"V4,false", "V4,true", "V5,false", "V5,true"})
  void framesOfEverySizeSurviveBeingCutAnywhere(ProtocolVersion version, boolean lz4) {
    start(version, lz4);
    int fits = Segments.MAX_PAYLOAD_BYTES - Frames.HEADER_BYTES;
    List<byte[]> sent = new ArrayList<>();
    for (int length : new int[] {0, 1, 300, fits - 1, fits, 5, fits + 1, 70_000, 70_000, 2 << 20}) {
      for (int alphabet : new int[] {2, 256}) {
        sent.add(body(length, alphabet));
        write(version, sent.size(), sent.get(sent.size() - 1));
      }
    }

    ByteBuf wire = wire();
    while (wire.isReadable()) {
      int most = random.nextBoolean() ? 4 : 50_000;
      reader.read(wire.readSlice(Math.min(wire.readableBytes(), 1 + random.nextInt(most))));
    }

    assertThat(received.bodies.values()).containsExactlyElementsOf(sent);
    assertThat(received.reserved).isZero();
    assertThat(reader.isBetweenFrames()).isTrue();
  }

  @Test
  void manySmallFramesShareOneSegmentAndOneBuffer() {
    start(V5, false);
    for (int stream = 0; stream < 100; stream++) {
      write(V5, stream, new byte[11]);
    }
    writer.flush();

    assertThat(buffers).singleElement().satisfies(only -> assertThat(only).hasSize(6 + 2000 + 4));
  }

  @Test
  void aFrameThatIsNeverEndedIsNeverSent() {
    writer.begin(V4, 0, 1, 7).writeInt(1);
    write(V4, 2, new byte[] {9});
    writer.begin(V4, 0, 3, 7).writeInt(1);

    assertThat(ByteBufUtil.hexDump(wire())).isEqualTo("04000002070000000109");
  }

  @Test
  void anyFlippedBitInASegmentIsCaught() {
    start(V5, false);
    write(V5, 1, body(20, 256));
    byte[] good = ByteBufUtil.getBytes(wire());

    for (int bit = 0; bit < good.length * 8; bit++) {
      byte[] bad = good.clone();
      bad[bit / 8] ^= (byte) (1 << (bit % 8));
      reader.start(V5, false);
      assertThatThrownBy(() -> reader.read(Unpooled.wrappedBuffer(bad)))
          .isInstanceOf(FramingException.class)
          .hasMessageContaining(bit < 48 ? "CRC24" : "CRC32");
    }
    assertThat(received.bodies).isEmpty();
  }

  @Test
  void aHeaderAloneReservesNothingAndOneByteLittle() {
    feed("04 00 0001 07 00400000");
    assertThat(received.reserved).isZero();

    feed("00");
    assertThat(received.reserved).isEqualTo(256 << 10);

    reader.close();
    assertThat(received.reserved).isZero();
  }

  @ParameterizedTest
  @CsvSource({"V4,false", "V4,true", "V5,false", "V5,true"})
  void aFrameOverTheLimitOrTheBudgetIsSkippedAndTheNextIsRead(
      ProtocolVersion version, boolean lz4) {
    start(version, lz4);
    received.limit = 1 << 20;
    write(version, 1, new byte[LIMIT + 1]);
    write(version, 2, new byte[2 << 20]);
    write(version, 3, new byte[10]);

    reader.read(wire());

    assertThat(received.discarded.get(1)).hasMessageContaining("4194305 bytes is over the limit");
    assertThat(received.discarded.get(2).code()).isEqualTo(ErrorCode.OVERLOADED);
    assertThat(received.bodies).containsOnlyKeys(3);
    assertThat(received.reserved).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "false, 00000001 1000, chose no compression",
    "true,  00300000 1000, not an LZ4 block",
    "true,  00000009 1000, not an LZ4 block",
    "true,  ffffffff 1000, not an LZ4 block",
    "true,  00000009 ffff, not an LZ4 block",
    "true,  7fffffff 1000, over the limit"
  })
  void aBadCompressedBodyFailsOnlyItsFrame(boolean lz4, String body, String message) {
    start(V4, lz4);

    feed("04 01 0001 07 00000006" + body + "04 00 0002 05 00000000");

    assertThat(received.discarded.get(1)).hasMessageContaining(message);
    assertThat(received.bodies).containsOnlyKeys(2);
    assertThat(received.reserved).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "42 00 0007 05 00000000, 7, Invalid or unsupported protocol version (66)",
    "03 00 0007 05 00000000, 7, Invalid or unsupported protocol version (3)",
    "02 00 07 05 00000000,   0, Invalid or unsupported protocol version (2)",
    "84 00 0007 05 00000000, 7, wrong direction",
    "04 00 0007 07 ffffffff, 7, 4294967295 bytes is over the limit"
  })
  void aHeaderThatCannotBeFollowedEndsTheConnection(String header, int stream, String message) {
    assertThatThrownBy(() -> feed(header))
        .hasMessageContaining(message)
        .isInstanceOfSatisfying(
            FramingException.class, e -> assertThat(e.stream()).isEqualTo(stream));
  }

  private void start(ProtocolVersion version, boolean lz4) {
    writer.start(version, lz4);
    reader.start(version, lz4);
  }

  private void write(ProtocolVersion version, int stream, byte[] body) {
    writer.begin(version, 0, stream, 7).writeRaw(body);
    writer.end();
  }

  private ByteBuf wire() {
    writer.flush();
    return Unpooled.copiedBuffer(buffers.toArray(byte[][]::new));
  }

  private void feed(String hex) {
    reader.read(Unpooled.wrappedBuffer(HexFormat.of().parseHex(hex.replace(" ", ""))));
  }

  private byte[] body(int length, int alphabet) {
    byte[] body = new byte[length];
    for (int i = 0; i < length; i++) {
      body[i] = (byte) random.nextInt(alphabet);
    }
    return body;
  }
}
