package io.colonnade.node.internal.env;

import java.util.function.BiConsumer;
import java.util.function.Function;

/** The binary form of a value, in storage or between nodes. */
public interface Codec<T> {
  Codec<Long> LONG =
      of((value, out) -> out.writeSignedVarLong(value), in -> in.readSignedVarLong());
  Codec<Boolean> BOOLEAN = of((value, out) -> out.writeBoolean(value), BinaryReader::readBoolean);
  Codec<byte[]> BYTES = of((value, out) -> out.writeBytes(value), BinaryReader::readBytes);
  Codec<Nothing> NOTHING = of((value, out) -> {}, in -> Nothing.NOTHING);

  /** The body of a message that says all by arriving. */
  enum Nothing {
    NOTHING
  }

  void write(T value, BinaryWriter out);

  T read(BinaryReader in);

  default byte[] toBytes(T value) {
    BinaryWriter out = new BinaryWriter();
    write(value, out);
    return out.toByteArray();
  }

  default T fromBytes(byte[] bytes) {
    return read(new BinaryReader(bytes));
  }

  /** For example {@code Codec.of(Mutation::writeTo, Mutation::readFrom)}. */
  static <T> Codec<T> of(BiConsumer<T, BinaryWriter> writer, Function<BinaryReader, T> reader) {
    return new Codec<>() {
      @Override
      public void write(T value, BinaryWriter out) {
        writer.accept(value, out);
      }

      @Override
      public T read(BinaryReader in) {
        return reader.apply(in);
      }
    };
  }
}
