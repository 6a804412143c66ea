package io.colonnade.benchmarks.client;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** One row, through the driver's index getters. */
public interface Cells {
  @Nullable String text(int index);

  int integer(int index);

  long bigint(int index);

  double real(int index);

  boolean flag(int index);

  @Nullable ByteBuffer blob(int index);
}
