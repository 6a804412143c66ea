package io.colonnade.benchmarks.load;

import static java.util.Objects.requireNonNull;

import io.colonnade.benchmarks.client.Entities;
import io.colonnade.benchmarks.client.Event;
import io.colonnade.benchmarks.client.Person;
import java.util.Optional;

/** The workloads that go through a mapper, on the tables and keys of {@link CqlOperations}. */
final class MappedOperations {
  private final Entities entities;
  private final long people;
  private final long streams;

  MappedOperations(Entities entities, long people, long streams) {
    this.entities = entities;
    this.people = people;
    this.streams = streams;
  }

  Operation save() {
    return new Operation(
        128,
        random -> random.nextLong(people),
        key -> entities.save(Samples.person(key)),
        Operation.ACKNOWLEDGED);
  }

  Operation find() {
    return new Operation(
        128,
        random -> random.nextLong(people),
        key -> entities.find(Samples.id(key)),
        (key, result) ->
            Samples.checkPerson(
                key, (Person) ((Optional<?>) requireNonNull(result)).orElseThrow()));
  }

  Operation slice() {
    return new Operation(
        32,
        random -> random.nextLong(streams),
        key -> entities.slice(Samples.id(key)),
        (key, result) -> {
          int seq = 0;
          for (Event event : entities.events(requireNonNull(result))) {
            Samples.checkEvent(key, seq++, event);
          }
          Samples.require(seq == CqlOperations.SLICE_ROWS, key);
        });
  }

  /** Half finds and half saves, of keys whose odds fall as one over their rank. */
  Operation zipfian() {
    double logRanks = Math.log(people + 1.0);
    return find()
        .withKeys(random -> Math.min(people, (long) Math.exp(random.nextDouble() * logRanks)) - 1)
        .halfAndHalf(save());
  }
}
