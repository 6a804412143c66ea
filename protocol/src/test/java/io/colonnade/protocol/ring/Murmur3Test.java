package io.colonnade.protocol.ring;

import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.internal.core.metadata.token.Murmur3Token;
import com.datastax.oss.driver.internal.core.metadata.token.Murmur3TokenFactory;
import com.datastax.oss.driver.internal.core.util.RoutingKey;
import io.colonnade.protocol.bytes.WireWriter;
import java.nio.ByteBuffer;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class Murmur3Test {
  private final Random random = new Random(1);

  @Test
  void theIntOneHasItsWellKnownToken() {
    assertThat(Murmur3.token(new byte[] {0, 0, 0, 1})).isEqualTo(-4069959284402364209L);
  }

  @Test
  void keysOfEveryLengthHashAsInTheApacheDriver() {
    for (int i = 0; i < 4000; i++) {
      int length = 1 + i % 80;
      byte[] padded = bytes(length + 5);

      assertThat(Murmur3.token(padded, 3, length))
          .isEqualTo(apacheToken(ByteBuffer.wrap(padded, 3, length)));
    }
  }

  @Test
  void compositeKeysHashTheSameJoinedOrInPlace() {
    for (int i = 0; i < 2000; i++) {
      byte[][] columns = new byte[1 + i % 4][];
      int[] offsets = new int[columns.length];
      WireWriter values = new WireWriter();
      for (int column = columns.length - 1; column >= 0; column--) {
        columns[column] = bytes(random.nextInt(40) + (columns.length == 1 ? 1 : 0));
        offsets[column] = values.writeBytes(bytes(3)).size();
        values.writeBytes(columns[column]);
      }
      ByteBuffer[] parts = Stream.of(columns).map(ByteBuffer::wrap).toArray(ByteBuffer[]::new);
      long expected = apacheToken(RoutingKey.compose(parts));
      byte[] key = PartitionKeys.join(columns);

      assertThat(Murmur3.token(key)).isEqualTo(expected);
      assertThat(Murmur3.tokenOfValues(values.array(), offsets)).isEqualTo(expected);
      assertThat(PartitionKeys.split(key, columns.length)).isDeepEqualTo(columns);
    }
  }

  private byte[] bytes(int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }

  private static long apacheToken(ByteBuffer key) {
    return ((Murmur3Token) new Murmur3TokenFactory().hash(key)).getValue();
  }
}
