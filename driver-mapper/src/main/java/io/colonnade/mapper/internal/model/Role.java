package io.colonnade.mapper.internal.model;

import io.colonnade.mapper.Counter;
import io.colonnade.mapper.DynamicColumns;
import io.colonnade.mapper.Key;
import io.colonnade.mapper.RemainingTtl;
import io.colonnade.mapper.SuperColumnName;
import io.colonnade.mapper.SuperColumns;
import io.colonnade.mapper.Transient;
import io.colonnade.mapper.Version;
import io.colonnade.mapper.WriteTime;
import java.lang.annotation.Annotation;

/** What a property is to its entity. */
public enum Role {
  /** Part of the row key. */
  KEY(Key.class),
  /** Part of a super column's name. */
  NAME(SuperColumnName.class),
  /** An ordinary column, or the map of dynamic ones. */
  VALUE(DynamicColumns.class),
  COUNTER(Counter.class),
  VERSION(Version.class),
  WRITE_TIME(WriteTime.class),
  REMAINING_TTL(RemainingTtl.class),
  SUPER_COLUMNS(SuperColumns.class),
  TRANSIENT(Transient.class);

  private final Class<? extends Annotation> annotation;

  Role(Class<? extends Annotation> annotation) {
    this.annotation = annotation;
  }

  Class<? extends Annotation> annotation() {
    return annotation;
  }

  /** The annotation that gives a property this role, for messages. */
  public String annotationName() {
    return "@" + annotation.getSimpleName();
  }
}
