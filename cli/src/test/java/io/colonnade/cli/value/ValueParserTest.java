package io.colonnade.cli.value;

import static io.colonnade.protocol.types.NativeType.DECIMAL;
import static io.colonnade.protocol.types.NativeType.TIMESTAMP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.ListType;
import io.colonnade.protocol.types.NativeType;
import java.time.ZoneId;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ValueParserTest {
  @ParameterizedTest
  @EnumSource(
      names = {
        "BIGINT",
        "DATE",
        "DECIMAL",
        "DOUBLE",
        "FLOAT",
        "INET",
        "TIMESTAMP",
        "UUID",
        "VARINT"
      })
  void anyBytesComeBackFromTheirText(NativeType type) {
    Random random = new Random(1);
    for (int i = 0; i < 2000; i++) {
      byte[] value = new byte[type.width() > 0 ? type.width() : 16];
      random.nextBytes(value);
      String text = ValueFormatter.text(type, value);

      byte[] parsed = ValueParser.STANDARD.parse(type, text);

      assertThat(type.compare(parsed, value)).as(text).isZero();
      assertThat(ValueFormatter.text(type, parsed)).isEqualTo(text);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          INT       | ' 12 '                        | 12
          INT       | 12.00                         | 12
          INT       | 1,234,567                     | 1234567
          INT       | 1 234                         | 1234
          DECIMAL   | 1,234.50                      | 1234.50
          DECIMAL   | 1.234,50                      | 1234.50
          DECIMAL   | 0,125                         | 0.125
          DECIMAL   | 1.234                         | 1.234
          DOUBLE    | −1,5                          | -1.5
          DOUBLE    | -inf                          | -Infinity
          BOOLEAN   | TRUE                          | true
          BOOLEAN   | f                             | false
          BLOB      | \\xCAFE                       | 0xcafe
          DATE      | 2027/1/2                      | 2027-01-02
          DATE      | 2027年1月2日                   | 2027-01-02
          DATE      | 2-Jan-2027                    | 2027-01-02
          DATE      | 2027-01-02 00:00:00           | 2027-01-02
          TIME      | 9:05                          | 09:05:00.000000000
          TIME      | 1:05:09 PM                    | 13:05:09.000000000
          TIMESTAMP | 2027-01-02                    | 2027-01-02T00:00:00Z
          TIMESTAMP | 2027-01-02 09:00:00.123456+09 | 2027-01-02T00:00:00.123Z
          TIMESTAMP | 2027-01-02 9:00 +0530         | 2027-01-02T03:30:00Z
          TIMESTAMP | 2027-01-02 09:00:00 UTC       | 2027-01-02T09:00:00Z
          DURATION  | PT0S                          | 0s
          """)
  void readsWhatSpreadsheetsAndDumpsWrite(NativeType type, String written, String meant) {
    assertThat(normal(ValueParser.STANDARD, type, written)).isEqualTo(meant);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          DECIMAL   | 1,234            | --decimal-separator
          DECIMAL   | 1,23,4           | not a number
          BIGINT    | 1.23457E+11      | cut its digits
          INT       | 1.5              | not a whole number
          INT       | 3000000000       | out of range
          FLOAT     | 1e40             | out of the range
          FLOAT     | 1e-60            | out of the range
          DOUBLE    | 12d              | not a number
          DATE      | 01/02/2027       | --date-format
          DATE      | 27-01-02         | --date-format
          DATE      | 46389            | --date-format
          DATE      | 2027-02-30       | not a date
          DATE      | 2027-01-02 10:00 | time of day
          TIME      | 25:00            | not a time
          TIMESTAMP | 1798848000       | not a date
          """)
  void refusesWhatItWouldHaveToGuessOrCut(NativeType type, String written, String cause) {
    assertThatThrownBy(() -> ValueParser.STANDARD.parse(type, written))
        .isInstanceOf(BadValueException.class)
        .hasMessageContainingAll(written, cause);
  }

  @Test
  void optionsSettleWhatIsAmbiguous() {
    TimeReader berlin = new TimeReader(List.of("d/M/yyyy"), ZoneId.of("Europe/Berlin"));
    ValueParser told = new ValueParser(NumberReader.DECIMAL_COMMA, berlin, false);
    ValueParser semicolons = new ValueParser(NumberReader.UNKNOWN, berlin, false);

    assertThat(normal(told, DECIMAL, "1.234")).isEqualTo("1234");
    assertThat(normal(told, TIMESTAMP, "1/2/2027 10:00")).isEqualTo("2027-02-01T09:00:00Z");
    assertThat(normal(told, TIMESTAMP, "2027-02-01T10:00Z")).isEqualTo("2027-02-01T10:00:00Z");
    assertThatThrownBy(() -> semicolons.parse(DECIMAL, "1.234")).hasMessageContaining("could be");
    assertThatThrownBy(() -> told.parse(TIMESTAMP, "31.10.2027 02:30"))
        .hasMessageContaining("twice");
  }

  @Test
  void aKeyNeverLosesDigits() {
    assertThatThrownBy(
            () -> ValueParser.STANDARD.forKeys().parse(TIMESTAMP, "2027-01-02 00:00:00.0001"))
        .hasMessageContaining("finer than a millisecond");
  }

  @Test
  void jsonIsReadWholeAndStrictly() {
    CqlType texts = new ListType(NativeType.TEXT, true);

    for (String bad :
        List.of("[\"a\"] x", "[\"a\"", "[null]", "{}", "[\"\\ud800\"]", "[".repeat(100_000))) {
      assertThatThrownBy(() -> ValueParser.STANDARD.parse(texts, bad))
          .isInstanceOf(BadValueException.class);
    }
  }

  private static String normal(ValueParser parser, NativeType type, String written) {
    return ValueFormatter.text(type, parser.parse(type, written));
  }
}
