package io.colonnade.driver;

import java.util.ArrayList;
import java.util.List;

/** The settings of a session. */
public final class SessionBuilder {
  private final List<String> contactPoints = new ArrayList<>();

  SessionBuilder() {}

  /** Adds nodes to ask about the cluster. */
  public SessionBuilder contactPoints(String... points) {
    contactPoints.addAll(List.of(points));
    return this;
  }

  /** Connects. */
  public Session build() {
    if (contactPoints.isEmpty()) {
      return Session.connect("127.0.0.1");
    }
    throw new ColonnadeException(
        "Cannot connect to " + contactPoints + ": this build has no transport.");
  }
}
