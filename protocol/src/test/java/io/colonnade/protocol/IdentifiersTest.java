package io.colonnade.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class IdentifiersTest {
  @Test
  void quotesInsideANameOrTextAreDoubled() {
    assertThat(Identifiers.quote("a\"; DROP")).isEqualTo("\"a\"\"; DROP\"");
    assertThat(Identifiers.literal("it's")).isEqualTo("'it''s'");
  }

  @Test
  void onlyPlainLowerCaseNamesStayBare() {
    assertThat(Identifiers.quoteIfNeeded("item_2")).isEqualTo("item_2");
    for (String name : new String[] {"Item", "order", "true", "2nd", "_x", "価格", "a b", ""}) {
      assertThat(Identifiers.quoteIfNeeded(name)).isEqualTo('"' + name + '"');
    }
  }
}
