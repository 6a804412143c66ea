package io.colonnade.protocol;

import org.jspecify.annotations.Nullable;

/** Consistency levels, declared in the order of their codes. */
public enum Consistency {
  ANY,
  ONE,
  TWO,
  THREE,
  QUORUM,
  ALL,
  LOCAL_QUORUM,
  EACH_QUORUM,
  SERIAL,
  LOCAL_SERIAL,
  LOCAL_ONE;

  private static final Consistency[] BY_CODE = values();

  /** Returns the level with this code, or null if there is none. */
  public static @Nullable Consistency of(int code) {
    return code >= 0 && code < BY_CODE.length ? BY_CODE[code] : null;
  }

  public int code() {
    return ordinal();
  }

  public boolean isSerial() {
    return this == SERIAL || this == LOCAL_SERIAL;
  }

  /** Whether only replicas in the coordinator's data center count. */
  public boolean isLocal() {
    return this == LOCAL_ONE || this == LOCAL_QUORUM || this == LOCAL_SERIAL;
  }
}
