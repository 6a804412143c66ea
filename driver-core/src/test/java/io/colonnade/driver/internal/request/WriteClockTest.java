package io.colonnade.driver.internal.request;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WriteClockTest {
  @Test
  void risesStrictlyAndLeavesAGapOnRequest() {
    long last = WriteClock.next();
    for (int i = 0; i < 200; i++) {
      long first = WriteClock.next();
      long second = WriteClock.next();
      long gapped = WriteClock.nextWithGap();
      assertThat(new long[] {last, first, second, gapped - 1}).isSorted().doesNotHaveDuplicates();
      last = gapped;
    }
  }
}
