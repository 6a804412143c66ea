package io.colonnade.node.internal.cql.ddl.options;

import com.google.common.primitives.Doubles;
import com.google.common.primitives.Longs;
import io.colonnade.node.internal.cql.parse.Syntax;
import io.colonnade.protocol.error.CqlException;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.DoublePredicate;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What one option's value must be.
 *
 * @param expected completes the sentence "it must be"
 */
record Rule(String expected, Predicate<String> test) {
  static final Rule ANYTHING = new Rule("any text", value -> true);
  static final Rule BOOLEAN = oneOfAnyCase("true", "false");

  static Rule oneOf(String... choices) {
    return new Rule("one of " + String.join(", ", choices), List.of(choices)::contains);
  }

  static Rule oneOfAnyCase(String... choices) {
    return new Rule(
        "one of " + String.join(", ", choices),
        value -> Stream.of(choices).anyMatch(value::equalsIgnoreCase));
  }

  static Rule matching(String expected, String regex) {
    return new Rule(expected, Pattern.compile(regex).asMatchPredicate());
  }

  static Rule atLeast(long min) {
    return wholeNumber("a whole number of at least " + min, number -> number >= min);
  }

  static Rule between(long min, long max) {
    return wholeNumber(
        "a whole number from " + min + " to " + max, number -> number >= min && number <= max);
  }

  static Rule wholeNumber(String expected, LongPredicate test) {
    return new Rule(
        expected,
        value -> {
          Long number = Longs.tryParse(value);
          return number != null && test.test(number);
        });
  }

  static Rule number(String expected, DoublePredicate test) {
    return new Rule(
        expected,
        value -> {
          Double number = Doubles.tryParse(value);
          return number != null && test.test(number);
        });
  }

  /** Refuses sub-options that {@code rules} does not name, and values that break their rule. */
  static void checkAll(String owner, Map<String, String> options, Map<String, Rule> rules) {
    options.forEach(
        (name, value) -> {
          Rule rule = rules.get(name);
          if (rule == null) {
            throw CqlException.config(
                "%s has no option '%s'. It has: %s"
                    .formatted(
                        owner,
                        Syntax.abbreviate(name),
                        String.join(", ", new TreeSet<>(rules.keySet()))));
          }
          rule.check(name, value);
        });
  }

  /** Returns {@code value} if it keeps this rule. */
  String check(String option, String value) {
    if (!test.test(value)) {
      throw CqlException.config(
          "The option "
              + option
              + " must be "
              + expected
              + ", not '"
              + Syntax.abbreviate(value)
              + "'");
    }
    return value;
  }
}
