package io.colonnade.mapper.internal.model;

import static java.util.Objects.requireNonNull;

import com.google.common.reflect.TypeToken;
import io.colonnade.mapper.MappingException;
import io.colonnade.mapper.SuperColumnName;
import io.colonnade.mapper.SuperColumns;
import io.colonnade.protocol.types.CqlType;
import org.jspecify.annotations.Nullable;

/** One member of a class, with all that its annotations say. */
public final class Property {
  private final Member member;
  private final Role role;
  private final String column;
  private final @Nullable Storage storage;
  private final Absence absence;

  /** How a property's values are converted, and the type of a new column for them. */
  record Storage(ValueType values, CqlType cqlType) {}

  Property(Member member, Role role, String column, @Nullable Storage storage, Absence absence) {
    this.member = member;
    this.role = role;
    this.column = column;
    this.storage = storage;
    this.absence = absence;
  }

  /** The same property with the values of one part of it, such as a map's keys. */
  Property storedAs(ValueType part) {
    return new Property(member, role, column, new Storage(part, part.cqlType()), absence);
  }

  Member member() {
    return member;
  }

  /** The name in Java. */
  public String name() {
    return member.name();
  }

  /** The name with its class's, for messages. */
  public String label() {
    return member.label();
  }

  /** The declared type without packages, for messages. */
  public String typeName() {
    return Names.simple(member.type());
  }

  /** Whether a value of the type can stand for this property. */
  public boolean accepts(TypeToken<?> type) {
    return type.wrap().isSubtypeOf(Absence.inner(member.type()));
  }

  public Role role() {
    return role;
  }

  /** The column's exact name. A write time or TTL has this name in a result. */
  public String column() {
    return column;
  }

  /** The type of a new column for this property. */
  public CqlType cqlType() {
    return requireNonNull(storage).cqlType();
  }

  ValueType valueType() {
    return requireNonNull(storage).values();
  }

  /** Whether this name of a super column sorts from high to low. */
  public boolean descending() {
    SuperColumnName name = member.annotation(SuperColumnName.class);
    SuperColumns map = member.annotation(SuperColumns.class);
    return (name != null && name.descending()) || (map != null && map.descending());
  }

  public boolean runsUserCode() {
    return storage != null && storage.values().runsUserCode();
  }

  /** The property's value in an object, with any {@code Optional} taken off. */
  public @Nullable Object get(Object owner) {
    return absence.unwrap(member.get(owner));
  }

  /** A value that was given for this property, with any {@code Optional} taken off. */
  public @Nullable Object unwrap(@Nullable Object value) {
    return absence.unwrap(value);
  }

  /** The value of the property when its column holds this. */
  public Object present(Object value) {
    return absence.wrap(value);
  }

  /** The value of the property when its column is absent. */
  public @Nullable Object absent() {
    if (!mayBeAbsent()) {
      throw new MappingException(
          "Cannot map %s: column %s is null, but the property is %s.\nGive it a @Default, or a type that can be null."
              .formatted(label(), column, typeName()));
    }
    return absence.value();
  }

  public boolean mayBeAbsent() {
    return absence.isAllowed();
  }
}
