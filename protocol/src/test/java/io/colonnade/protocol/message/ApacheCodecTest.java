package io.colonnade.protocol.message;

import static io.colonnade.protocol.Consistency.LOCAL_SERIAL;
import static io.colonnade.protocol.Consistency.QUORUM;
import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.internal.core.protocol.ByteBufPrimitiveCodec;
import com.datastax.oss.protocol.internal.Compressor;
import com.datastax.oss.protocol.internal.Frame;
import com.datastax.oss.protocol.internal.FrameCodec;
import com.datastax.oss.protocol.internal.Segment;
import com.datastax.oss.protocol.internal.SegmentCodec;
import com.datastax.oss.protocol.internal.request.Execute;
import com.datastax.oss.protocol.internal.response.error.WriteTimeout;
import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.bytes.WireReader;
import io.colonnade.protocol.bytes.WireWriter;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.ErrorDetail;
import io.colonnade.protocol.error.WriteType;
import io.colonnade.protocol.frame.FrameWriter;
import io.colonnade.protocol.frame.Frames;
import io.colonnade.protocol.types.MapType;
import io.colonnade.protocol.types.NativeType;
import io.colonnade.protocol.types.TupleType;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledByteBufAllocator;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Each message goes out through our writer, through the Apache driver's decoder and encoder, and
 * back through our reader. The bytes must be the same all the way.
 */
@ParameterizedClass
@EnumSource(ProtocolVersion.class)
class ApacheCodecTest {
  private static final ByteBufPrimitiveCodec BYTES =
      new ByteBufPrimitiveCodec(new UnpooledByteBufAllocator(false, true));
  private static final FrameCodec<ByteBuf> CLIENT =
      FrameCodec.defaultClient(BYTES, Compressor.none());
  private static final FrameCodec<ByteBuf> SERVER =
      FrameCodec.defaultServer(BYTES, Compressor.none());

  private static final byte[] ID = {1, 2, 3};
  private static final byte[][] VALUES = {{7}, null, {}};
  private static final QueryOptions EVERY_OPTION =
      new QueryOptions(QUORUM, LOCAL_SERIAL, VALUES, List.of(), true, 50, ID, 99, "shop", 12);
  private static final Columns COLUMNS =
      new Columns(
          List.of(
              new ColumnSpec("shop", "item", "名前", NativeType.TEXT),
              new ColumnSpec(
                  "shop",
                  "item",
                  "m",
                  new MapType(NativeType.INT, new TupleType(List.of(NativeType.DATE)), false))));

  @Parameter ProtocolVersion version;

  @Test
  void requestsAgree() {
    List<Request.Batch.Entry> entries =
        List.of(
            new Request.Batch.Entry("DELETE", null, VALUES),
            new Request.Batch.Entry(null, ID, new byte[0][]));
    QueryOptions named =
        new QueryOptions(
            QUORUM, LOCAL_SERIAL, new byte[][] {ID}, List.of("a"), false, 0, null, 5, null, 3);
    List<Request> requests =
        List.of(
            new Request.Options(),
            new Request.Startup(Map.of("CQL_VERSION", "3.0.0")),
            new Request.AuthResponse(ID),
            new Request.Register(EnumSet.allOf(Event.Type.class)),
            new Request.Prepare("SELECT", null),
            new Request.Prepare("SELECT", "shop"),
            new Request.Query("SELECT é", named),
            new Request.Execute(ID, ID, EVERY_OPTION),
            new Request.Batch(Request.Batch.Type.COUNTER, entries, QueryOptions.of(QUORUM)));

    for (Request request : requests) {
      byte[] ours = frame(request, ResponseExtras.NONE);
      byte[] theirs = bytes(CLIENT.encode(SERVER.decode(Unpooled.wrappedBuffer(ours))));
      Request read = Request.read(version, 0, request.opcode(), body(theirs));

      assertThat(theirs).as("%s", request).isEqualTo(ours);
      assertThat(frame(read, ResponseExtras.NONE)).as("%s", request).isEqualTo(ours);
    }
  }

  @Test
  void optionsLandInTheFieldsOfTheSameMeaning() {
    byte[] ours = frame(new Request.Execute(ID, ID, EVERY_OPTION), ResponseExtras.NONE);
    var options = ((Execute) SERVER.decode(Unpooled.wrappedBuffer(ours)).message).options;

    assertThat(options.consistency).isEqualTo(4);
    assertThat(options.serialConsistency).isEqualTo(9);
    assertThat(options.pageSize).isEqualTo(50);
    assertThat(options.defaultTimestamp).isEqualTo(99);
    assertThat(options.skipMetadata).isTrue();
    assertThat(options.keyspace).isEqualTo(version == ProtocolVersion.V5 ? "shop" : null);
  }

  @Test
  void resultsAndEventsAgree() {
    Rows rows = new RowsBuilder(COLUMNS).add(ID).add(null).build(ID);
    InetSocketAddress node = new InetSocketAddress(InetAddress.getLoopbackAddress(), 9042);
    Columns twoTables =
        new Columns(List.of(COLUMNS.specs().get(0), new ColumnSpec("k", "t", "c", NativeType.INT)));
    assertAgree(
        new Response.Ready(),
        new Response.Supported(Map.of("COMPRESSION", List.of("lz4"))),
        new Response.Authenticate("Password"),
        new Response.AuthChallenge(ID),
        new Response.AuthSuccess(null),
        Result.Done.INSTANCE,
        new Result.SetKeyspace("shop"),
        new Result.SchemaChanged(
            new SchemaChange(SchemaChange.Kind.CREATED, SchemaChange.Target.KEYSPACE, "shop", "")),
        rows,
        rows.withoutMetadata(),
        rows.withNewMetadataId(),
        new Prepared(ID, twoTables, new int[] {1, 0}, COLUMNS),
        new Prepared(ID, COLUMNS, new int[0], Columns.NONE),
        new Event.NodeChanged(Event.NodeChange.DOWN, node),
        new Event.NodeChanged(Event.NodeChange.NEW_NODE, node),
        new Event.SchemaChanged(
            new SchemaChange(
                SchemaChange.Kind.DROPPED,
                SchemaChange.Target.FUNCTION,
                "k",
                "f",
                List.of("int"))));
  }

  @Test
  void errorsAgree() {
    var reasons = List.of(new ErrorDetail.ReplicaFailure(InetAddress.getLoopbackAddress(), 1));
    assertAgree(new Response.Failure(CqlException.syntax("x".repeat(100_000))));
    Stream.of(
            new ErrorDetail.Unavailable(QUORUM, 2, 1),
            new ErrorDetail.ReadTimeout(QUORUM, 1, 2, true),
            new ErrorDetail.WriteTimeout(QUORUM, 1, 2, WriteType.BATCH_LOG, 0),
            new ErrorDetail.ReadFailure(QUORUM, 1, 2, 1, reasons, false),
            new ErrorDetail.WriteFailure(QUORUM, 1, 2, 1, reasons, WriteType.SIMPLE),
            new ErrorDetail.CasWriteUnknown(QUORUM, 1, 2),
            new ErrorDetail.FunctionFailure("k", "f", List.of("int")),
            new ErrorDetail.AlreadyExists("shop", "item"),
            new ErrorDetail.Unprepared(ID))
        .forEach(detail -> assertAgree(new Response.Failure(new CqlException(detail, "why"))));
  }

  /** The Apache decoder reads unset as null, so this has fixed bytes. */
  @Test
  void anUnsetValueHasTheLengthMinusTwo() {
    Request query = new Request.Query("", QueryOptions.of(QUORUM, QueryOptions.UNSET, new byte[0]));
    byte[] body = body(frame(query, ResponseExtras.NONE));
    byte[][] read =
        ((Request.Query) Request.read(version, 0, Opcode.QUERY, body)).options().values();

    assertThat(ByteBufUtil.hexDump(body)).endsWith("010002fffffffe00000000");
    assertThat(read[0]).isSameAs(QueryOptions.UNSET);
    assertThat(read[1]).isEmpty();
    assertThat(read[1]).isNotSameAs(QueryOptions.UNSET);
  }

  /** The Apache decoder needs the contention count in version 5, though its encoder drops it. */
  @Test
  void aCasTimeoutKeepsTheMeaningOfItsCounts() {
    var detail = new ErrorDetail.WriteTimeout(QUORUM, 1, 2, WriteType.CAS, 3);
    byte[] ours = frame(new Response.Failure(new CqlException(detail, "")), ResponseExtras.NONE);
    WriteTimeout theirs = (WriteTimeout) CLIENT.decode(Unpooled.wrappedBuffer(ours)).message;

    assertThat(List.of(theirs.received, theirs.blockFor)).containsExactly(1, 2);
  }

  @Test
  void aCasTimeoutWithoutItsContentionCountIsStillRead() {
    WireWriter body = new WireWriter().writeInt(0x1100).writeString("slow");
    body.writeConsistency(QUORUM).writeInt(1).writeInt(2).writeString("CAS");

    assertThat(ErrorBody.read(new WireReader(body.toByteArray()), version).detail())
        .isEqualTo(new ErrorDetail.WriteTimeout(QUORUM, 1, 2, WriteType.CAS, 0));
  }

  @Test
  void aSegmentEqualsTheApacheDrivers() {
    Request request = new Request.Execute(ID, ID, EVERY_OPTION);
    ByteBuf payload = Unpooled.wrappedBuffer(frame(request, ResponseExtras.NONE));
    List<Object> parts = new ArrayList<>();
    new SegmentCodec<>(BYTES, Compressor.none()).encode(new Segment<>(payload, true), parts);

    assertThat(write(request, ResponseExtras.NONE, ProtocolVersion.V5))
        .isEqualTo(bytes(Unpooled.wrappedBuffer(parts.toArray(ByteBuf[]::new))));
  }

  private void assertAgree(Response... responses) {
    ResponseExtras extras = new ResponseExtras(new UUID(1, 2), List.of()).withWarning("careful");
    for (Response response : responses) {
      byte[] ours = frame(response, extras);
      Frame decoded = CLIENT.decode(Unpooled.wrappedBuffer(ours));
      byte[] theirs = bytes(SERVER.encode(decoded));
      WireReader in = new WireReader(body(theirs));

      assertThat(theirs).as("%s", response).isEqualTo(ours);
      assertThat(ResponseExtras.read(in, theirs[1])).isEqualTo(extras);
      assertThat(frame(Response.read(in, version, response.opcode()), extras)).isEqualTo(ours);
    }
  }

  private byte[] frame(Message message, ResponseExtras extras) {
    return write(message, extras, ProtocolVersion.V4);
  }

  private byte[] write(Message message, ResponseExtras extras, ProtocolVersion framing) {
    var all = Unpooled.buffer();
    var heap = new UnpooledByteBufAllocator(false, true);
    Consumer<ByteBuf> sink =
        buffer -> {
          all.writeBytes(buffer);
          buffer.release();
        };
    FrameWriter writer =
        message instanceof Request
            ? FrameWriter.ofRequests(heap, sink)
            : FrameWriter.ofResponses(heap, sink);
    writer.start(framing, false);
    WireWriter body = writer.begin(version, extras.flags(), 5, message.opcode());
    extras.write(body);
    message.write(body, version);
    writer.end();
    writer.flush();
    return ByteBufUtil.getBytes(all);
  }

  private static byte[] body(byte[] frame) {
    return Arrays.copyOfRange(frame, Frames.HEADER_BYTES, frame.length);
  }

  private static byte[] bytes(ByteBuf buffer) {
    return ByteBufUtil.getBytes(buffer);
  }
}
