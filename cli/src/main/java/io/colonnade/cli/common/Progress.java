package io.colonnade.cli.common;

import java.io.PrintWriter;
import java.util.concurrent.TimeUnit;

/**
 * One line that shows how long work is going. It is redrawn in place, and so only on a terminal.
 * Work that ends within a moment shows none.
 */
public final class Progress implements AutoCloseable {
  private static final long REDRAW_NANOS = TimeUnit.MILLISECONDS.toNanos(200);
  private static final int BAR_WIDTH = 30;

  private final PrintWriter err;
  private final boolean visible;
  private long drawnNanos = System.nanoTime();
  private int drawnLength;

  public Progress(PrintWriter err) {
    this.err = err;
    this.visible = Streams.isTerminal();
  }

  /** Shows a bar for a share from 0 to 1, or only the text if the share is NaN. */
  public void show(double share, String text) {
    long now = System.nanoTime();
    if (visible && now - drawnNanos >= REDRAW_NANOS) {
      drawnNanos = now;
      draw(Double.isNaN(share) ? text : bar(Math.min(1, share)) + " " + text);
    }
  }

  private static String bar(double share) {
    int filled = (int) (share * BAR_WIDTH);
    return "[%s%s] %3s%%"
        .formatted("#".repeat(filled), " ".repeat(BAR_WIDTH - filled), (int) (share * 100));
  }

  /** Erases the line. It comes back with the next {@link #show}. */
  public void clear() {
    if (drawnLength > 0) {
      draw("");
    }
  }

  @Override
  public void close() {
    clear();
  }

  private void draw(String line) {
    err.print(line + " ".repeat(Math.max(0, drawnLength - line.length())) + "\r");
    err.flush();
    drawnLength = line.length();
  }
}
