package io.colonnade.driver;

import java.util.List;

/**
 * Up to 65,535 writes sent as one request, with one timestamp. Those to one partition are applied
 * atomically and in isolation.
 *
 * <p>The batch runs at the strongest consistency that it or any member asks for, and is refused if
 * no one of those levels covers the others. A member keeps its own TTL and timestamp.
 */
public record Batch(Kind kind, List<Statement> statements, Options options) implements Statement {
  /** What a batch promises when it spans partitions. */
  public enum Kind {
    /** If any of the writes is applied, all will be. */
    LOGGED,
    /** Each partition's writes succeed or fail on their own. */
    UNLOGGED,
    /** As {@link #UNLOGGED}, for counter updates. */
    COUNTER
  }

  /** Copies the statements, and checks that none is a batch. */
  public Batch {
    statements = List.copyOf(statements);
    if (statements.stream().anyMatch(Batch.class::isInstance)) {
      throw new IllegalArgumentException(
          "A batch cannot contain a batch. Add its statements instead.");
    }
  }

  /** A logged batch. */
  public static Batch of(Statement... statements) {
    return of(Kind.LOGGED, List.of(statements));
  }

  /** A batch of the given kind. */
  public static Batch of(Kind kind, List<Statement> statements) {
    return new Batch(kind, statements, Options.NONE);
  }

  @Override
  public Batch with(Option... overrides) {
    return new Batch(kind, statements, options.with(overrides));
  }

  @Override
  public String toString() {
    return kind + " batch of " + statements.size() + " statements";
  }
}
