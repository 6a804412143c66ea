package io.colonnade.cli.common;

import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/**
 * A command that returns an {@link ExitCode}. Results go to {@link #out}, all else to {@link #err}.
 */
public abstract class BaseCommand implements Callable<Integer> {
  @Spec private @Nullable CommandSpec spec;

  protected final PrintWriter out() {
    return commandLine().getOut();
  }

  protected final PrintWriter err() {
    return commandLine().getErr();
  }

  /** Fails if any output was lost, of which a {@link PrintWriter} says nothing by itself. */
  protected final void checkOutput() {
    if (out().checkError()) {
      throw new CommandFailure(
          "Cannot write to standard output: it is closed, or the disk is full.");
    }
  }

  private CommandLine commandLine() {
    return requireNonNull(spec).commandLine();
  }
}
