package io.colonnade.it.differential;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** For each native type, values at the edges of its range and of its sort order. */
final class NativeValues {
  static final Map<String, List<Value>> BY_TYPE =
      ImmutableMap.<String, List<Value>>builder()
          .put("tinyint", bare("-128 -1 0 1 2 100 127"))
          .put("smallint", bare("-32768 -256 -1 0 1 255 32767"))
          .put("int", bare("-2147483648 -7 -1 0 1 2 3 256 2147483647"))
          .put(
              "bigint",
              bare(
                  "-9223372036854775808 -4294967296 -1 0 1 5 9007199254740993 9223372036854775807"))
          .put(
              "varint",
              bare("-100000000000000000000 -129 -128 -1 0 1 127 128 65536 18446744073709551616"))
          // As a JSON number, Cassandra would round a decimal to a double.
          .put(
              "decimal",
              stringsInJson("-12345678901234567890.5 -1.5 -0.001 0 0.1 1.10 2 99.99 1E+3 1.5E-12"))
          .put("float", bare("-3.4028235E38 -1.5 -0.0 0.0 1.4E-45 0.1 1.0 2.5 16777216.0"))
          .put("double", bare("-1.0E300 -2.5 -0.0 0.0 4.9E-324 0.1 0.5 3.0 1.0E21"))
          .put("boolean", bare("true false"))
          .put("ascii", quoted("", " ", "A", "a", "a\0", "ab", "it's", "b\"\\", "~"))
          .put(
              "text",
              quoted(
                  "",
                  "a",
                  "a\0",
                  "a\0b",
                  "ab",
                  "B",
                  "é",
                  "日本",
                  "\uFFFD",
                  "😀",
                  "it's",
                  "two\nlines"))
          .put("blob", stringsInJson("0x 0x00 0x0000 0x00ff 0x01 0x7f 0x80 0xff 0xff00 0xffff"))
          .put(
              "inet",
              quoted(
                  "0.0.0.0",
                  "10.0.0.1",
                  "127.0.0.1",
                  "255.255.255.255",
                  "::1",
                  "2001:db8::ff",
                  "ff02::2"))
          .put(
              "date",
              quoted(
                  "0001-01-01",
                  "1969-12-31",
                  "1970-01-01",
                  "2000-02-29",
                  "2038-01-19",
                  "9999-12-31"))
          .put(
              "time",
              quoted(
                  "00:00:00",
                  "00:00:00.000000001",
                  "08:12:54.123",
                  "12:00:00",
                  "23:59:59.999999999"))
          .put(
              "timestamp",
              quoted(
                  "1901-12-13T20:45:52Z",
                  "1969-12-31T23:59:59.999Z",
                  "1970-01-01T00:00:00Z",
                  "2011-02-03T04:05:06.007+0900",
                  "2024-02-29T12:30:00Z",
                  "2262-04-12T00:00:00Z"))
          .put("duration", stringsInJson("0s 1ns 90m 1d -1d 1mo 1y2mo3d4h5m6s7ms8us9ns -2w"))
          .put(
              "timeuuid",
              stringsInJson(
                  "00000000-0000-1000-8080-808080808080 ffffffff-0000-1000-8000-000000000000 00000000-0001-1000-8000-000000000000"
                      + " 50554d6e-29bb-11e5-b345-feff819cdc9f 50554d6e-29bb-11e5-b345-7eff819cdc9f 00000001-29bc-11e5-8000-000000000001"))
          .put(
              "uuid",
              stringsInJson(
                  "00000000-0000-0000-0000-000000000000 ffffffff-0000-1000-8000-000000000000 00000000-0001-1000-8000-000000000000"
                      + " 00000000-0001-1000-8000-0000000000ff 7fffffff-ffff-4fff-bfff-ffffffffffff 80000000-0000-4000-8000-000000000000"
                      + " 123e4567-e89b-32d3-a456-426614174000"))
          .buildOrThrow();

  static final List<String> TYPES = List.copyOf(BY_TYPE.keySet());
  static final List<String> NUMBERS = TYPES.subList(0, TYPES.indexOf("double") + 1);

  private NativeValues() {}

  private static List<Value> bare(String values) {
    return Splitter.on(' ').splitToStream(values).map(text -> new Value(text, text)).toList();
  }

  private static List<Value> stringsInJson(String values) {
    return Splitter.on(' ')
        .splitToStream(values)
        .map(text -> new Value(text, Value.jsonString(text)))
        .toList();
  }

  private static List<Value> quoted(String... values) {
    return Stream.of(values)
        .map(text -> new Value(Value.cqlString(text), Value.jsonString(text)))
        .toList();
  }
}
