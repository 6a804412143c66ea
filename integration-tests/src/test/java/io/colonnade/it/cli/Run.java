package io.colonnade.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.cli.Main;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;

/** What one command line did. */
record Run(int exitCode, String out, String err) {
  /** Runs a command in this JVM, against the server at a contact point. */
  static Run on(String host, Object... arguments) {
    String[] line =
        Stream.concat(Stream.of(arguments), Stream.of("--host", host, "--timeout", 60))
            .map(Object::toString)
            .toArray(String[]::new);
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exitCode = Main.run(new PrintWriter(out), new PrintWriter(err), line);
    return new Run(exitCode, out.toString(), err.toString());
  }

  Run succeeds() {
    return exitsWith(0);
  }

  Run exitsWith(int expected) {
    assertThat(exitCode).as("exit code, after: %s", err).isEqualTo(expected);
    assertThat(err).as("a stack trace").doesNotContain("\tat ");
    return this;
  }
}
