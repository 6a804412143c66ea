package io.colonnade.node.internal.cql.function;

import static java.util.stream.Collectors.joining;

import io.colonnade.node.internal.cql.value.Values;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.ErrorDetail;
import io.colonnade.protocol.types.CqlType;
import java.time.DateTimeException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One overload of a function, with its types settled. */
public record Signature(String name, List<CqlType> parameters, CqlType returnType, Body body) {
  /** What a call does. */
  public sealed interface Body permits Scalar, Aggregate {}

  /** Computes a value from the arguments of one row. */
  public non-sealed interface Scalar extends Body {
    byte @Nullable [] apply(byte[] @Nullable [] arguments, Generator generator);
  }

  /** Computes a value from a group of rows. */
  public non-sealed interface Aggregate extends Body {
    Accumulator start();
  }

  static Signature scalar(String name, List<CqlType> parameters, CqlType returnType, Scalar body) {
    return new Signature(name, parameters, returnType, body);
  }

  static Signature aggregate(
      String name, List<CqlType> parameters, CqlType returnType, Aggregate body) {
    return new Signature(name, parameters, returnType, body);
  }

  /** A function that gives null when any argument has no value. */
  static Signature strict(
      String name,
      List<CqlType> parameters,
      CqlType returnType,
      Function<byte[][], byte @Nullable []> body) {
    return scalar(
        name,
        parameters,
        returnType,
        (arguments, generator) -> {
          byte[][] present = new byte[arguments.length][];
          for (int i = 0; i < arguments.length; i++) {
            byte[] argument = arguments[i];
            if (argument == null || Values.isHollow(parameters.get(i), argument)) {
              return null;
            }
            present[i] = argument;
          }
          try {
            return body.apply(present);
          } catch (ArithmeticException | DateTimeException e) {
            throw failure(name, parameters, String.valueOf(e.getMessage()));
          }
        });
  }

  static Signature unary(
      String name,
      CqlType parameter,
      CqlType returnType,
      Function<byte[], byte @Nullable []> body) {
    return strict(name, List.of(parameter), returnType, arguments -> body.apply(arguments[0]));
  }

  static CqlException failure(String name, List<CqlType> parameters, String reason) {
    List<String> types = parameters.stream().map(CqlType::cqlName).toList();
    Operator operator = Operator.named(name);
    String call =
        operator != null
            ? String.join(" " + operator.symbol() + " ", types)
            : name + "(" + String.join(", ", types) + ")";
    return new CqlException(
        new ErrorDetail.FunctionFailure("system", name, types),
        "Cannot compute " + call + ": " + reason);
  }

  @Override
  public String toString() {
    return parameters.stream().map(CqlType::cqlName).collect(joining(", ", name + "(", ")"));
  }
}
