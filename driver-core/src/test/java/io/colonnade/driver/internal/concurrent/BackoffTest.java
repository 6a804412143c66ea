package io.colonnade.driver.internal.concurrent;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class BackoffTest {
  private final Backoff backoff = new Backoff(Duration.ofNanos(1_000), Duration.ofNanos(8_000));

  @Test
  void doublesUpToItsLimitAndStartsAgainAfterAReset() {
    for (long ceiling : new long[] {1_000, 2_000, 4_000, 8_000, 8_000}) {
      assertThat(backoff.nextNanos()).isBetween(ceiling / 2, ceiling);
    }
    backoff.reset();
    assertThat(backoff.nextNanos()).isLessThanOrEqualTo(1_000);
  }

  @Test
  void spreadsItsDelays() {
    assertThat(LongStream.generate(backoff::nextNanos).limit(100).distinct())
        .hasSizeGreaterThan(10);
  }
}
