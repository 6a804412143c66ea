package io.colonnade.examples.shop;

import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.examples.Output;
import io.colonnade.node.LocalCluster;
import java.util.List;
import org.junit.jupiter.api.Test;

class ShopExampleTest {
  private static final List<String> TRADE =
      List.of(
          "RX  Radio    4800 yen  {bands=AM/FM, discount=10%}",
          "TS  T-shirt  1500 yen  {colour=indigo, size=M}",
          "Kobe   3",
          "Tokyo  12",
          "1. 1 x RX",
          "2. 2 x TS");

  @Test
  void survivesAStoppedNodeAndMendsItByReading() {
    assertThat(Output.linesOf(ShopExample::runEmbedded))
        .containsSubsequence(TRADE)
        .containsSubsequence(
            "QUORUM needs two copies of three, and works: the radio costs 4800.",
            "ALL needs all three, and is refused.",
            "Node 2 is back, and its own copy still says 4800.",
            "A read at ALL compares the copies, and answers 3900.",
            "That read has repaired node 2. Its own copy now says 3900.");
  }

  @Test
  void tradesOnAGivenServerWithOneNodeAndCanDoSoAgain() {
    try (LocalCluster server = LocalCluster.start(1)) {
      for (int run = 0; run < 2; run++) {
        assertThat(Output.linesOf(out -> ShopExample.runAgainst(server.contactPoint(), out)))
            .containsSubsequence(TRADE)
            .noneMatch(line -> line.contains("Node 2"));
      }
    }
  }
}
