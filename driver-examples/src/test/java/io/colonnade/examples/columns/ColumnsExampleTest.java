package io.colonnade.examples.columns;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class ColumnsExampleTest {
  @Test
  void tellsItsStory() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();

    ColumnsExample.run(new PrintStream(out, true, UTF_8));

    assertThat(out.toString(UTF_8))
        .isEqualToNormalizingNewlines(
            """
            Each row has its own columns:
              RX [colour=red]
              TV [size=32 inch, stand=included]
            A write with an older timestamp loses: [colour=red]
            A mutation replaces a row in one step: [size=40 inch]
            RX sold on 3 days. The last two:
              2027-01-06 {Osaka=2}
              2027-01-05 {Tokyo=5}
            """);
  }
}
