package io.colonnade.cli.common;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;

class TextTableTest {
  @Test
  void alignsWideAndNarrowCharactersAndDisarmsControlCodes() {
    TextTable table = new TextTable(List.of("name", "n"), column -> column == 1);
    table.add(List.of("ラジオ局", "1"));
    table.add(List.of("ﾗｼﾞｵ", "22"));
    table.add(List.of("\033[2J\n", "3"));
    StringWriter out = new StringWriter();

    table.print(new PrintWriter(out));

    assertThat(out.toString().lines())
        .containsExactly(
            " name      |  n",
            "-----------+----",
            " ラジオ局  |  1",
            " ﾗｼﾞｵ      | 22",
            " \\x1b[2J\\n |  3");
  }
}
