package io.colonnade.protocol.bytes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.datastax.oss.driver.internal.core.type.util.VIntCoding;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WireTest {
  @Test
  void vintsOfEveryLengthEqualTheApacheDrivers() throws IOException {
    for (int bit = 0; bit < 64; bit++) {
      for (long value : new long[] {(1L << bit) - 1, 1L << bit, -(1L << bit)}) {
        ByteArrayOutputStream expected = new ByteArrayOutputStream();
        VIntCoding.writeVInt(value, new DataOutputStream(expected));

        assertThat(new WireWriter(0).writeVint(value).toByteArray())
            .isEqualTo(expected.toByteArray());
        assertThat(new WireReader(expected.toByteArray()).readVint()).isEqualTo(value);
      }
    }
  }

  @Test
  void aLengthIsCheckedBeforeAnythingIsAllocated() {
    assertThatThrownBy(() -> reader("7fffffff0102").readBytes())
        .hasMessage("Malformed input at byte 4: 2147483647 bytes are announced, but 2 are left");
  }

  @Test
  void aReaderStopsAtTheEndOfItsPartOfTheArray() {
    assertThatThrownBy(() -> new WireReader(new byte[16], 2, 3).readInt())
        .hasMessageContaining("at byte 0");
  }

  /** Cut short, overlong, a surrogate, past U+10FFFF, and a stray continuation. */
  @ParameterizedTest
  @ValueSource(strings = {"0002e381", "0002c080", "0003eda080", "0004f4908080", "000180"})
  void badUtf8IsRefused(String hex) {
    assertThatThrownBy(() -> reader(hex).readString())
        .hasMessage("Malformed input at byte 2: the string is not valid UTF-8");
  }

  @Test
  void textOutsideAsciiIsUtf8() {
    assertThat(reader("0009c3a9e38182f09f9880").readString()).isEqualTo("éあ😀");
  }

  @Test
  void aStringTooLongForItsLengthFieldIsRefused() {
    assertThatThrownBy(() -> new WireWriter().writeString("x".repeat(65_536)))
        .hasMessageContaining("limit of 65535");
  }

  private static WireReader reader(String hex) {
    return new WireReader(HexFormat.of().parseHex(hex));
  }
}
