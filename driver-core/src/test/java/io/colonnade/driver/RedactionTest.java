package io.colonnade.driver;

import static io.colonnade.driver.Lab.failureOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.ErrorCode;
import io.colonnade.servers.proxy.Fault;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class RedactionTest {
  private static final String WRITE = "INSERT INTO lab.t (k, v, l) VALUES (-1, ?, ?)";

  @RegisterExtension final Lab lab = new Lab();

  static Stream<Arguments> valuesAndTexts() {
    return Stream.of(
        arguments("hunter2", "bad 'hunter2' for v", "bad '?' for v"),
        arguments("it's", "bad 'it''s' or it's", "bad '?' or ?"),
        arguments("abc", "bytes 0x616263 or 616263", "bytes ? or ?"),
        arguments("x", "elements [31, -7] of 310", "elements [?, ?] of 310"),
        arguments("a long secret, cut short", "bad 'a long secret, c...'", "bad '?...'"),
        arguments("may be so", "Key may not be empty", "Key may not be empty"),
        arguments("e", "Key may not be empty", "Key may not be empty"),
        arguments("hunter2", " ".repeat(1997) + "hunter2 and on", " ".repeat(1997) + "?..."));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("valuesAndTexts")
  void aServersTextLosesTheValuesAndNothingElse(String value, String sent, String shown) {
    Session session = lab.session();
    lab.proxy.always(
        seen -> seen.runs(WRITE), Fault.refuse(new CqlException(ErrorCode.INVALID, sent)));

    ColonnadeException failure = failureOf(() -> session.execute(WRITE, value, List.of(31, -7)));
    assertThat(failure).hasMessageContaining(shown).hasNoCause();
    assertThat(failure.nodeFailures()).extracting(NodeFailure::reason).containsExactly(shown);
  }
}
