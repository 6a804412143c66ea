package io.colonnade.examples.quickstart;

import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.examples.Output;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class QuickStartTest {
  @Test
  void printsTheItemThatItSaved() {
    assertThat(Output.linesOf(QuickStartTest::runMain))
        .containsExactly("Item[code=RX, name=Radio, price=4800]");
  }

  private static void runMain(PrintStream out) {
    PrintStream original = System.out;
    System.setOut(out);
    try {
      QuickStart.main(new String[0]);
    } finally {
      System.setOut(original);
    }
  }
}
