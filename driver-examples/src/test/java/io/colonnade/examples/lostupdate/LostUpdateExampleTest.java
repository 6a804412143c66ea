package io.colonnade.examples.lostupdate;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.OutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class LostUpdateExampleTest {
  @Test
  void plainSavesLoseIncrementsAndModifyLosesNone() {
    LostUpdateExample.Totals totals =
        LostUpdateExample.run(new PrintStream(OutputStream.nullOutputStream()));

    assertThat(totals.withModify()).isEqualTo(LostUpdateExample.THREADS * LostUpdateExample.EACH);
    assertThat(totals.withSave()).isPositive().isLessThan(totals.withModify());
  }
}
