package io.colonnade.cli.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FormulasTest {
  @ParameterizedTest
  @ValueSource(
      strings = {"=1+1", "+1", "-1", "@SUM(A1)", "\tx", "\r=1", " =1", "＝1", "'=1", "''=1"})
  void whatCouldRunGetsAnApostropheThatComesOffAgain(String text) {
    assertThat(Formulas.guard(text)).isEqualTo("'" + text);
    assertThat(Formulas.unguard(Formulas.guard(text))).isEqualTo(text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "a=1", "'quoted'", "'"})
  void otherTextIsLeftAlone(String text) {
    assertThat(Formulas.guard(text)).isEqualTo(text);
    assertThat(Formulas.unguard(text)).isEqualTo(text);
  }
}
