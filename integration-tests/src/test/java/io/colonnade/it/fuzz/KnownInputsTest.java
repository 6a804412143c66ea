package io.colonnade.it.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.lang.reflect.Method;
import java.util.HexFormat;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Replays the fuzzers' starting points and all that they have found, with no fuzzer. */
class KnownInputsTest {
  @AfterAll
  static void stopTheNode() {
    StatementTarget.fuzzerTearDown();
  }

  @ParameterizedTest
  @EnumSource
  void noKnownInputBreaksItsTarget(Target target) throws Exception {
    Method entry = target.entryPoint.getMethod("fuzzerTestOneInput", byte[].class);

    assertThat(target.knownInputs()).isNotEmpty();
    for (byte[] input : target.knownInputs()) {
      assertThatCode(() -> entry.invoke(null, (Object) input))
          .as("%s", target.takesCql() ? new String(input, UTF_8) : HexFormat.of().formatHex(input))
          .doesNotThrowAnyException();
    }
  }
}
