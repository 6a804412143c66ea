package io.colonnade.benchmarks.client;

import java.util.concurrent.CompletionStage;

/** A driver's object mapper. */
public interface Entities {
  CompletionStage<?> save(Person person);

  /** Completes with an {@code Optional<Person>}. */
  CompletionStage<?> find(String id);

  /** Completes with a result for {@link #events}. */
  CompletionStage<?> slice(String stream);

  /** The entities of a finished {@link #slice}. */
  Iterable<Event> events(Object slice);
}
