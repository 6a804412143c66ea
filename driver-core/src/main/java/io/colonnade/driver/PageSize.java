package io.colonnade.driver;

/** How many rows one request fetches. The default is 5,000. */
public record PageSize(int rows) implements Option {
  /** The whole result in one response. */
  public static final PageSize UNPAGED = new PageSize(Integer.MAX_VALUE);

  /** Checks that the size is positive. */
  public PageSize {
    if (rows < 1) {
      throw new IllegalArgumentException("A page size must be at least 1, but is " + rows + ".");
    }
  }

  /** Pages of at most this many rows. */
  public static PageSize of(int rows) {
    return new PageSize(rows);
  }
}
