package io.colonnade.mapper.internal.model;

import io.colonnade.mapper.MappingException;
import java.util.LinkedHashSet;
import java.util.Set;

/** Collects all that is wrong with a class, so that one message can report it. */
public final class Problems {
  private final Set<String> found = new LinkedHashSet<>();

  /** Records a problem with a class or a member, as sentences that end with the fix. */
  public void add(String subject, String problem) {
    found.add("Cannot map " + subject + ": " + problem);
  }

  /** Records a problem that already names its subject. */
  public void add(MappingException problem) {
    found.add(String.valueOf(problem.getMessage()));
  }

  public boolean isEmpty() {
    return found.isEmpty();
  }

  public void throwIfAny(Class<?> type) {
    if (found.size() == 1) {
      throw new MappingException(found.iterator().next());
    }
    if (!found.isEmpty()) {
      throw new MappingException(
          "%s has %d problems.\n  %s"
              .formatted(type.getSimpleName(), found.size(), String.join("\n  ", found)));
    }
  }
}
