package io.colonnade.node.internal.cql.function;

import static io.colonnade.protocol.error.CqlException.invalid;
import static io.colonnade.protocol.types.NativeType.FLOAT;

import io.colonnade.node.internal.cql.value.Numbers;
import io.colonnade.protocol.bytes.BigEndian;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.VectorType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How alike two vectors of floats are. A greater result means more alike. */
final class Similarity {
  private Similarity() {}

  static Signature resolve(Call call) {
    call.requireArguments(2, 2);
    CqlType first = vectorType(call.arguments().get(0));
    CqlType type = first != null ? first : vectorType(call.arguments().get(1));
    if (!(type instanceof VectorType vector) || vector.element() != FLOAT) {
      throw call.wrongType(0, "two vectors of floats whose dimension is known");
    }
    String name = call.name();
    return Signature.strict(
        name,
        List.of(type, type),
        FLOAT,
        args -> Numbers.encode(FLOAT, compare(name, args[0], args[1])));
  }

  private static @Nullable CqlType vectorType(Argument argument) {
    int size = argument.bracketedSize();
    return size > 0 ? new VectorType(FLOAT, size) : argument.likelyType();
  }

  private static float compare(String name, byte[] left, byte[] right) {
    float product = 0;
    float leftSquares = 0;
    float rightSquares = 0;
    float distance = 0;
    for (int offset = 0; offset < left.length; offset += Float.BYTES) {
      float a = Float.intBitsToFloat(BigEndian.getInt(left, offset));
      float b = Float.intBitsToFloat(BigEndian.getInt(right, offset));
      product += a * b;
      leftSquares += a * a;
      rightSquares += b * b;
      distance += (a - b) * (a - b);
    }
    return switch (name) {
      case "similarity_euclidean" -> 1 / (1 + distance);
      case "similarity_dot_product" -> (1 + product) / 2;
      default -> {
        if (leftSquares == 0 || rightSquares == 0) {
          throw invalid(name + " is undefined for a vector of zeros");
        }
        yield (1 + (float) (product / Math.sqrt((double) leftSquares * rightSquares))) / 2;
      }
    };
  }
}
