package io.colonnade.mapper.internal.repository;

import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.mapper.internal.repository.Writers.Write;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WritersTest {
  /** Against the full history, for writers that fit in the record and for more. */
  @Test
  void aVersionThatIsAccountedForNamesItsWriterIfThatHasNotWrittenSince() {
    for (int writerCount : List.of(1, 5, Writers.MAX_WRITERS, 3 * Writers.MAX_WRITERS)) {
      Random random = new Random(writerCount);
      Map<Long, Write> lastOfEach = new HashMap<>(Map.of(0L, new Write(0, 0, 100)));
      Writers record = Writers.created(new Write(0, 0, 100));
      for (long version = 101; version < 500; version++) {
        Write write = new Write(random.nextInt(writerCount), random.nextInt(), version);
        lastOfEach.put(write.writer(), write);
        record = Writers.decode(record.then(write).encode());

        for (Write waiting : lastOfEach.values()) {
          assertThat(record.contains(waiting)).isEqualTo(record.accountsFor(waiting.version()));
        }
        assertThat(record.accountsFor(version + 1)).isFalse();
      }
      assertThat(record.latest()).hasSizeLessThanOrEqualTo(Writers.MAX_WRITERS);
      assertThat(record.accountsFor(100))
          .isEqualTo(writerCount <= Writers.MAX_WRITERS)
          .isEqualTo(record.fromCreation());
    }
  }

  @Test
  void aWriteThatReadNothingAccountsOnlyForItself() {
    Writers record = Writers.UNKNOWN.then(new Write(1, 0, 7));

    assertThat(LongStream.of(6, 7, 8).filter(record::accountsFor)).containsExactly(7L);
    assertThat(record.fromCreation()).isFalse();
  }

  @Test
  void foreignBytesProveNothing() {
    assertThat(Stream.of(new byte[0], new byte[10], new byte[11]).map(Writers::decode))
        .containsOnly(Writers.UNKNOWN);
  }
}
