package io.colonnade.node.internal.env;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class BinaryTest {
  @Property(seed = "1", tries = 300)
  void whatIsWrittenReadsBack(@ForAll long number, @ForAll byte[] bytes, @ForAll List<Long> list) {
    BinaryWriter out = new BinaryWriter(0);
    out.writeVarLong(number).writeSignedVarLong(number).writeNullableBytes(bytes);
    out.writeNullableBytes(null).writeList(list, Codec.LONG::write);

    BinaryReader in = new BinaryReader(out.toByteArray());
    assertThat(in.readVarLong()).isEqualTo(number);
    assertThat(in.readSignedVarLong()).isEqualTo(number);
    assertThat(in.readNullableBytes()).isEqualTo(bytes);
    assertThat(in.readNullableBytes()).isNull();
    assertThat(in.readList(Codec.LONG::read)).isEqualTo(list);
    assertThat(in.hasRemaining()).isFalse();
  }

  @Test
  void theStoredBytesAreFixed() {
    BinaryWriter out = new BinaryWriter().writeVarInt(300).writeSignedVarLong(-2).writeInt(1);

    assertThat(HexFormat.of().formatHex(out.writeString("é").toByteArray()))
        .isEqualTo("ac02" + "03" + "00000001" + "02c3a9");
  }

  @Test
  void noLengthIsTrusted() {
    byte[] huge = new BinaryWriter().writeVarInt(Integer.MAX_VALUE).toByteArray();
    byte[] endless = new byte[12];
    Arrays.fill(endless, (byte) 0x80);

    assertThatThrownBy(() -> new BinaryReader(huge).readBytes())
        .isInstanceOf(FormatException.class);
    assertThatThrownBy(() -> new BinaryReader(huge).readUuids())
        .isInstanceOf(FormatException.class);
    assertThatThrownBy(() -> new BinaryReader(endless).readVarLong())
        .isInstanceOf(FormatException.class);
  }

  @Test
  void aNewerFormatIsRefusedByName() {
    assertThatThrownBy(() -> new BinaryReader(new byte[] {2}).readVersion("cluster metadata", 1))
        .hasMessageContaining("cluster metadata of format 2");
  }
}
