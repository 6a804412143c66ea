package io.colonnade.mapper;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExactInstantTest {
  @Test
  void keepsEveryDigitAndTheOrder() {
    ExactInstant converter = new ExactInstant();
    List<Instant> rising =
        List.of(
            Instant.MIN,
            Instant.ofEpochSecond(-1, 1),
            Instant.ofEpochSecond(0, -1),
            Instant.EPOCH,
            Instant.ofEpochSecond(0, 1),
            Instant.MAX);

    List<BigDecimal> stored = rising.stream().map(converter::toStored).toList();

    assertThat(stored).isSorted().doesNotHaveDuplicates();
    assertThat(stored.stream().map(converter::fromStored)).isEqualTo(rising);
  }
}
