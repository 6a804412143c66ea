package io.colonnade.spring;

import io.colonnade.driver.SessionBuilder;

/** A bean that changes the session's builder, after the properties have been applied. */
@FunctionalInterface
public interface SessionCustomizer {
  /** Sets what no property does. */
  void customize(SessionBuilder builder);
}
