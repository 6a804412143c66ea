package io.colonnade.node.internal.cluster;

import static io.colonnade.protocol.ProtocolVersion.V5;

import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import io.colonnade.node.internal.env.Codec;
import io.colonnade.protocol.bytes.WireReader;
import io.colonnade.protocol.bytes.WireWriter;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.message.ErrorBody;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A voter's answer to a {@link Proposal}. */
sealed interface Verdict {
  Codec<Verdict> CODEC = Codec.of(Verdict::write, Verdict::read);

  /** The log has decided, at {@code epoch}. With an error, nothing has changed. */
  record Decided(long epoch, boolean changed, @Nullable CqlException error) implements Verdict {}

  /** The voter does not lead, or has ceased to. The proposal may yet be decided. */
  record Undecided(@Nullable UUID leader) implements Verdict {}

  /** An earlier copy changed nothing, and why is forgotten. Propose afresh to find out. */
  record Spent() implements Verdict {}

  private static void write(Verdict verdict, BinaryWriter out) {
    if (verdict instanceof Decided decided) {
      out.writeByte(0).writeVarLong(decided.epoch()).writeBoolean(decided.changed());
      out.writeNullableBytes(decided.error() == null ? null : encode(decided.error()));
    } else if (verdict instanceof Undecided undecided) {
      out.writeByte(1).writeNullableUuid(undecided.leader());
    } else {
      out.writeByte(2);
    }
  }

  private static Verdict read(BinaryReader in) {
    return switch (in.readByte()) {
      case 0 -> new Decided(in.readVarLong(), in.readBoolean(), decode(in.readNullableBytes()));
      case 1 -> new Undecided(in.readNullableUuid());
      default -> new Spent();
    };
  }

  private static byte[] encode(CqlException error) {
    WireWriter out = new WireWriter();
    ErrorBody.write(out, error, V5);
    return out.toByteArray();
  }

  private static @Nullable CqlException decode(byte @Nullable [] error) {
    return error == null ? null : ErrorBody.read(new WireReader(error), V5);
  }
}
