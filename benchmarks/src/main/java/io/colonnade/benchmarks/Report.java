package io.colonnade.benchmarks;

import com.google.errorprone.annotations.FormatMethod;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;

/** The results as a Markdown table and as a bar chart. */
final class Report {
  private static final int ROW_HEIGHT = 18;
  private static final int AXIS_X = 400;
  private static final int PIXELS_PER_DOUBLING = 70;
  private static final int WIDTH = 820;

  private Report() {}

  static String table(List<Result> results) {
    StringBuilder table =
        new StringBuilder(
            "| Row | Measure | Peer | Colonnade | Ratio | Target | |\n|---|---|--:|--:|--:|--:|---|\n");
    for (Result result : results) {
      table.append(
          format(
              "| %s | %s | %s | %s | **%.2f** | %s | %s |\n",
              result.name(),
              result.metric().label(),
              figure(result.theirs(), result.metric()),
              figure(result.ours(), result.metric()),
              result.ratio(),
              round(result.target().ratio(), 2),
              result.isMet() ? "met" : result.ratio() < 1 ? "**worse**" : "**missed**"));
    }
    return table.toString();
  }

  /**
   * Bars on a logarithmic scale, which start where both sides are equal. A tick marks the target.
   */
  static String chart(List<Result> results) {
    int height = (results.size() + 2) * ROW_HEIGHT;
    StringBuilder svg = new StringBuilder();
    svg.append(
        format(
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='12'>\n",
            WIDTH, height));
    svg.append("<rect width='100%' height='100%' fill='white'/>\n");
    svg.append(
        "<text x='6' y='14' font-weight='bold'>Times better than the peer (log scale; the tick is the target)</text>\n");
    int y = ROW_HEIGHT;
    for (Result result : results) {
      y += ROW_HEIGHT;
      int end = x(result.ratio());
      int tick = x(result.target().ratio());
      svg.append(
          format("<text x='6' y='%d'>%s: %s</text>", y, result.name(), result.metric().label()));
      svg.append(
          format(
              "<rect x='%d' y='%d' width='%d' height='12' fill='%s'/>",
              Math.min(AXIS_X, end),
              y - 10,
              Math.abs(end - AXIS_X),
              result.isMet() ? "#2f7d5b" : "#d9822b"));
      svg.append(format("<path d='M%d %dv16' stroke='black'/>", tick, y - 12));
      svg.append(
          format(
              "<text x='%d' y='%d'>%.2f</text>\n",
              Math.max(AXIS_X, Math.max(end, tick)) + 6, y, result.ratio()));
    }
    return svg.append("</svg>\n").toString();
  }

  private static int x(double ratio) {
    return Math.min(
        WIDTH - 50, AXIS_X + (int) Math.round(Math.log(ratio) / Math.log(2) * PIXELS_PER_DOUBLING));
  }

  /** A question mark follows a trial whose windows never agreed. */
  private static String figure(Measurement measurement, Metric metric) {
    return format(
        "%s ±%.0f%%%s",
        round(measurement.median(metric), 3),
        100 * measurement.spread(metric),
        measurement.steady() ? "" : " ?");
  }

  private static String round(double value, int digits) {
    return BigDecimal.valueOf(value)
        .round(new MathContext(digits))
        .stripTrailingZeros()
        .toPlainString();
  }

  @FormatMethod
  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
