package io.colonnade.protocol;

import org.jspecify.annotations.Nullable;

/** The versions of the native protocol that are spoken. */
public enum ProtocolVersion {
  V4(4),
  V5(5);

  private final int code;

  ProtocolVersion(int code) {
    this.code = code;
  }

  /** Returns the version with this number, or null if it is not spoken. */
  public static @Nullable ProtocolVersion of(int code) {
    return code == 5 ? V5 : code == 4 ? V4 : null;
  }

  public int code() {
    return code;
  }
}
