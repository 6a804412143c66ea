package io.colonnade.node.internal.cql.function;

import static io.colonnade.protocol.error.CqlException.invalid;
import static io.colonnade.protocol.types.NativeType.ASCII;
import static io.colonnade.protocol.types.NativeType.BIGINT;
import static io.colonnade.protocol.types.NativeType.BLOB;
import static io.colonnade.protocol.types.NativeType.BOOLEAN;
import static io.colonnade.protocol.types.NativeType.DATE;
import static io.colonnade.protocol.types.NativeType.DECIMAL;
import static io.colonnade.protocol.types.NativeType.DOUBLE;
import static io.colonnade.protocol.types.NativeType.FLOAT;
import static io.colonnade.protocol.types.NativeType.INET;
import static io.colonnade.protocol.types.NativeType.INT;
import static io.colonnade.protocol.types.NativeType.SMALLINT;
import static io.colonnade.protocol.types.NativeType.TEXT;
import static io.colonnade.protocol.types.NativeType.TIME;
import static io.colonnade.protocol.types.NativeType.TIMESTAMP;
import static io.colonnade.protocol.types.NativeType.TIMEUUID;
import static io.colonnade.protocol.types.NativeType.TINYINT;
import static io.colonnade.protocol.types.NativeType.VARINT;

import io.colonnade.node.internal.cql.value.JsonInput;
import io.colonnade.node.internal.cql.value.JsonOutput;
import io.colonnade.node.internal.cql.value.NativeText;
import io.colonnade.node.internal.cql.value.Numbers;
import io.colonnade.node.internal.cql.value.Values;
import io.colonnade.node.internal.schema.Column;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.ring.Murmur3;
import io.colonnade.protocol.ring.PartitionKeys;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.NativeType;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Functions that give a value in another form: casts, blobs, JSON and tokens. */
final class Conversions {
  private static final Pattern TO_BLOB = Pattern.compile("([a-z]+?)(?:_as_|as)blob");
  private static final Pattern FROM_BLOB = Pattern.compile("blob(?:_as_|as)([a-z]+)");
  private static final List<NativeType> PRINTABLE =
      List.of(INET, BOOLEAN, TIMEUUID, TIMESTAMP, DATE, TIME, NativeType.UUID);

  private Conversions() {}

  /** Returns no overloads if the name is not that of a cast or a blob conversion. */
  static List<Signature> overloads(String name) {
    if (name.startsWith(Functions.CAST_PREFIX)) {
      NativeType to = NativeType.named(name.substring(Functions.CAST_PREFIX.length()));
      return to != null && name.endsWith(to.cqlName()) ? casts(name, to) : List.of();
    }
    NativeType from = typeIn(TO_BLOB, name);
    if (from != null) {
      return List.of(Signature.scalar(name, List.of(from), BLOB, (args, generator) -> args[0]));
    }
    NativeType to = typeIn(FROM_BLOB, name);
    return to == null
        ? List.of()
        : List.of(Signature.unary(name, BLOB, to, value -> validated(to, value)));
  }

  static Signature token(Table table) {
    List<CqlType> keyTypes = table.partitionKey().stream().map(Column::type).toList();
    return Signature.scalar(
        "token",
        keyTypes,
        BIGINT,
        (args, generator) ->
            Arrays.asList(args).contains(null)
                ? null
                : Values.ofLong(Murmur3.token(PartitionKeys.join(args))));
  }

  static Signature toJson(Call call) {
    call.requireArguments(1, 1);
    CqlType type = call.typeOf(0);
    return Signature.scalar(
        call.name(),
        List.of(type),
        TEXT,
        (args, generator) -> {
          byte[] value = args[0];
          boolean absent = value == null || Values.isHollow(type, value);
          return Values.ofText(JsonOutput.of(type, absent ? null : value));
        });
  }

  static Signature fromJson(Call call) {
    CqlType type = call.wanted();
    if (type == null) {
      throw invalid(call.name() + " takes its type from a column, so it cannot be selected");
    }
    return Signature.unary(
        call.name(),
        TEXT,
        type,
        json -> {
          try {
            return JsonInput.read(type, Values.asText(json));
          } catch (CqlException e) {
            throw Signature.failure(call.name(), List.of(TEXT), e.getMessage());
          }
        });
  }

  private static @Nullable NativeType typeIn(Pattern pattern, String name) {
    Matcher matcher = pattern.matcher(name);
    NativeType type = matcher.matches() ? NativeType.named(matcher.group(1)) : null;
    return type == BLOB ? null : type;
  }

  private static byte[] validated(NativeType type, byte[] value) {
    type.validate(value);
    return value;
  }

  private static List<Signature> casts(String name, NativeType to) {
    return switch (to) {
      case DATE -> TimeFunctions.conversions(name, to, TIMEUUID, TIMESTAMP);
      case TIMESTAMP -> TimeFunctions.conversions(name, to, TIMEUUID, DATE);
      case ASCII, TEXT ->
          Stream.of(Numbers.TYPES, PRINTABLE, to == TEXT ? List.of(ASCII) : List.<NativeType>of())
              .flatMap(List::stream)
              .map(
                  from ->
                      Signature.unary(
                          name, from, to, v -> Values.ofText(NativeText.format(from, v))))
              .toList();
      case TINYINT, SMALLINT, INT, BIGINT, FLOAT, DOUBLE, VARINT, DECIMAL ->
          Numbers.TYPES.stream()
              .filter(from -> from != to)
              .map(
                  from ->
                      Signature.unary(
                          name, from, to, v -> Numbers.encode(to, Numbers.decode(from, v))))
              .toList();
      default -> List.of();
    };
  }
}
