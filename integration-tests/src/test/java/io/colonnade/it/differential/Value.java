package io.colonnade.it.differential;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.Function;

/** One value, as a CQL literal and as JSON. */
record Value(String cql, String json) {
  static final Value NULL = new Value("null", "null");

  /** The parts between brackets, which differ in the two notations. */
  static Value join(List<Value> parts, String cqlBrackets, String jsonBrackets) {
    return new Value(
        enclose(parts, Value::cql, cqlBrackets), enclose(parts, Value::json, jsonBrackets));
  }

  /** An entry of a map, whose key is always a string in JSON. */
  static Value entry(Value key, Value value) {
    String jsonKey = key.json.startsWith("\"") ? key.json : jsonString(key.json);
    return new Value(key.cql + ": " + value.cql, jsonKey + ": " + value.json);
  }

  static String cqlString(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  static String jsonString(String text) {
    return '"'
        + text.replace("\\", "\\\\")
            .replace("\"", "\\\"")
            .replace("\0", "\\u0000")
            .replace("\n", "\\n")
        + '"';
  }

  private static String enclose(List<Value> parts, Function<Value, String> form, String brackets) {
    return parts.stream()
        .map(form)
        .collect(joining(", ", brackets.substring(0, 1), brackets.substring(1)));
  }
}
