package io.colonnade.cli.shell;

import com.google.common.base.Enums;
import com.google.common.primitives.Ints;
import io.colonnade.cli.common.CommandFailure;
import io.colonnade.cli.common.Printable;
import io.colonnade.driver.ConsistencyLevel;
import io.colonnade.driver.PageSize;
import io.colonnade.driver.SerialConsistency;
import io.colonnade.driver.Session;
import io.colonnade.driver.internal.lane.Engine;
import io.colonnade.driver.internal.lane.RowPage;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;

/** Runs statements and the shell's own commands, and keeps the settings that those change. */
final class Interpreter {
  private static final Pattern COPY = Pattern.compile("(?i)copy\\s");
  private static final int DEFAULT_PAGE_ROWS = 100;

  /** With paging off, the server still sends pages, so that memory stays bounded. */
  private static final int UNPAUSED_PAGE_ROWS = 1000;

  private final PrintWriter out;
  private final PrintWriter err;
  private final ResultPrinter printer;
  private Session session;
  private int pageRows = DEFAULT_PAGE_ROWS;
  private boolean paging;
  private boolean finished;

  Interpreter(Session session, PrintWriter out, PrintWriter err, boolean paging) {
    this.session = session;
    this.out = out;
    this.err = err;
    this.printer = new ResultPrinter(out);
    this.paging = paging;
  }

  Session session() {
    return session;
  }

  /** Whether the user has asked to leave. */
  boolean isFinished() {
    return finished;
  }

  /** Asks {@code wantsMore} between the pages of a result, while paging is on. */
  void run(String statement, BooleanSupplier wantsMore) {
    if (ShellVerbs.starts(statement)) {
      runVerb(statement.toUpperCase(Locale.ROOT).split("\\s+", 2));
    } else if (COPY.matcher(statement).lookingAt()) {
      throw new CommandFailure(
          "COPY belongs to cqlsh. Use 'colonnade import' or 'colonnade export' instead.");
    } else {
      query(statement, wantsMore);
    }
    out.flush();
  }

  private void query(String cql, BooleanSupplier wantsMore) {
    RowPage page =
        (RowPage) session.with(PageSize.of(paging ? pageRows : UNPAUSED_PAGE_ROWS)).execute(cql);
    long shown = 0;
    while (true) {
      page.info().warnings().forEach(text -> err.println("Warning: " + Printable.line(text)));
      printer.print(page, shown);
      shown += page.rowCount();
      boolean pause = paging && page.rowCount() > 0;
      if (!page.hasMorePages() || out.checkError() || (pause && !wantsMore.getAsBoolean())) {
        printer.finish(page, shown);
        return;
      }
      page = Engine.of(session).block(page::fetchNext);
    }
  }

  private void runVerb(String[] words) {
    String argument = words.length > 1 ? words[1] : "";
    switch (words[0]) {
      case "CONSISTENCY" -> consistency(argument);
      case "SERIAL" -> serialConsistency(argument.replaceFirst("^CONSISTENCY\\s*", ""));
      case "PAGING" -> paging(argument);
      case "EXPAND" -> expand(argument);
      case "EXIT", "QUIT" -> finished = true;
      default -> out.println(ShellVerbs.HELP);
    }
  }

  private void consistency(String level) {
    if (!level.isEmpty()) {
      session = session.with(oneOf(ConsistencyLevel.class, level));
    }
    out.println("Consistency is " + session.options().consistency() + ".");
  }

  private void serialConsistency(String level) {
    if (!level.isEmpty()) {
      session = session.with(oneOf(SerialConsistency.class, level));
    }
    out.println("Serial consistency is " + session.options().serialConsistency() + ".");
  }

  private void paging(String argument) {
    Integer rows = Ints.tryParse(argument);
    if (rows != null && rows > 0) {
      pageRows = rows;
      paging = true;
    } else if (!argument.isEmpty()) {
      paging = isOn(argument, "ON, OFF or a positive number of rows");
    }
    out.println(paging ? "Pages have " + pageRows + " rows." : "Paging is off.");
  }

  private void expand(String argument) {
    if (!argument.isEmpty()) {
      printer.setExpanded(isOn(argument, "ON or OFF"));
    }
    out.println("Expanded output is " + (printer.isExpanded() ? "on." : "off."));
  }

  private static boolean isOn(String argument, String expected) {
    if (!argument.equals("ON") && !argument.equals("OFF")) {
      throw new CommandFailure("Expected " + expected + ", but found " + argument + ".");
    }
    return argument.equals("ON");
  }

  private static <E extends Enum<E>> E oneOf(Class<E> levels, String name) {
    return Enums.getIfPresent(levels, name)
        .toJavaUtil()
        .orElseThrow(
            () ->
                new CommandFailure(
                    "Expected one of %s, but found %s."
                        .formatted(Arrays.toString(levels.getEnumConstants()), name)));
  }
}
