package io.colonnade.driver.internal.codec;

import io.colonnade.driver.CodecException;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.FieldsType;
import io.colonnade.protocol.types.UserType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A tuple as a list, and a user type as a map from field names. Any field may be null. */
final class FieldsCodec implements CellCodec<Object> {
  private final FieldsType type;
  private final List<CellCodec<Object>> fields = new ArrayList<>();

  FieldsCodec(Codecs codecs, FieldsType type) {
    this.type = type;
    for (CqlType field : type.fieldTypes()) {
      fields.add(codecs.find(field, JavaType.OBJECT));
    }
  }

  @Override
  public void write(Object value, ValueBuffer out) {
    List<?> values =
        type instanceof UserType user ? inFieldOrder(user, (Map<?, ?>) value) : (List<?>) value;
    if (values.size() != fields.size()) {
      throw new CodecException(
          "the tuple needs " + fields.size() + " elements, not " + values.size());
    }
    for (int i = 0; i < fields.size(); i++) {
      out.add(fields.get(i), values.get(i));
    }
  }

  private static List<?> inFieldOrder(UserType user, Map<?, ?> byName) {
    for (Object name : byName.keySet()) {
      if (name == null || !user.fieldNames().contains(name)) {
        throw new CodecException(
            "the map has a key that is not among the fields " + user.fieldNames());
      }
    }
    return user.fieldNames().stream().map(byName::get).toList();
  }

  @Override
  public Object read(byte[] bytes, int offset, int length) {
    Parts parts = new Parts(bytes, offset, length);
    List<@Nullable Object> values = new ArrayList<>(fields.size());
    for (int i = 0; i < fields.size(); i++) {
      boolean hasEmptyValue = NativeCodec.hasEmptyValue(type.fieldTypes().get(i));
      values.add(parts.hasMore() ? parts.readField(fields.get(i), hasEmptyValue) : null);
    }
    if (!(type instanceof UserType user)) {
      return values;
    }
    Map<String, @Nullable Object> byName = new LinkedHashMap<>();
    for (int i = 0; i < values.size(); i++) {
      byName.put(user.fieldNames().get(i), values.get(i));
    }
    return byName;
  }
}
