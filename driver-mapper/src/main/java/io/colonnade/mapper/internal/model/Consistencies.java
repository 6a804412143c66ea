package io.colonnade.mapper.internal.model;

import io.colonnade.driver.ConsistencyLevel;
import io.colonnade.driver.Options;
import io.colonnade.mapper.Consistency;
import java.lang.reflect.AnnotatedElement;

/** Reads the {@link Consistency} annotation of a class or a method. */
public final class Consistencies {
  private Consistencies() {}

  /** What the annotation, if there is one, sets for reads. */
  public static Options reads(AnnotatedElement annotated) {
    Consistency given = annotated.getAnnotation(Consistency.class);
    return given == null ? Options.NONE : Options.of(given.read());
  }

  /** What the annotation, if there is one, sets for writes. */
  public static Options writes(AnnotatedElement annotated) {
    Consistency given = annotated.getAnnotation(Consistency.class);
    return given == null ? Options.NONE : Options.of(given.write());
  }

  /** Records what is wrong with the annotation. */
  public static void check(AnnotatedElement annotated, String label, Problems problems) {
    Consistency given = annotated.getAnnotation(Consistency.class);
    if (given != null && (given.read().length > 1 || given.write().length > 1)) {
      problems.add(label, "@Consistency takes one level for reads and one for writes.");
    }
    if (reads(annotated).consistency() == ConsistencyLevel.ANY) {
      problems.add(label, "ANY is a level for writes only. Read at ONE.");
    }
  }
}
