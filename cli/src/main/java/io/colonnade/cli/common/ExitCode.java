package io.colonnade.cli.common;

/** What the process tells its caller. */
public final class ExitCode {
  public static final int OK = 0;
  public static final int FAILED = 1;
  public static final int USAGE = 2;
  public static final int NO_ACCESS = 3;
  public static final int ROWS_REJECTED = 4;

  private ExitCode() {}
}
