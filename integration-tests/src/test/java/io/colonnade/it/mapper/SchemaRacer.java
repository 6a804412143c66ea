package io.colonnade.it.mapper;

import io.colonnade.driver.Replication;
import io.colonnade.driver.Session;
import io.colonnade.mapper.ColumnFamily;
import io.colonnade.mapper.DynamicColumns;
import io.colonnade.mapper.Key;
import io.colonnade.mapper.Mapper;
import io.colonnade.mapper.Repository;
import io.colonnade.mapper.UserType;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * A process with its own version of one class, which it maps as soon as its standard input ends.
 */
public final class SchemaRacer {
  static final String CONNECTED = "connected";

  @UserType("place")
  record WithZip(String town, int zip) {}

  @UserType("place")
  record WithCountry(String country, String town) {}

  @ColumnFamily("shared")
  record First(@Key int id, String a) {}

  @ColumnFamily("shared")
  record Second(@Key int id, String a, long b, WithZip home) {}

  @ColumnFamily("shared")
  record Third(@Key int id, WithCountry home, @DynamicColumns Map<String, String> c) {}

  @ColumnFamily("shared")
  record Fourth(@Key int id, long b, List<String> d) {}

  private SchemaRacer() {}

  /** Takes a contact point, a keyspace and its own number. */
  public static void main(String[] args) throws IOException {
    int id = Integer.parseInt(args[2]);
    try (Session session =
        Session.builder()
            .contactPoints(args[0])
            .connectTimeout(Shop.PATIENT.duration())
            .defaults(Shop.PATIENT)
            .build()) {
      System.out.println(CONNECTED);
      System.in.readAllBytes();
      Mapper mapper =
          Mapper.builder(session).keyspace(args[1]).createSchema(Replication.factor(1)).build();
      switch (id % 4) {
        case 0 -> roundTrip(mapper, First.class, id, new First(id, "a"));
        case 1 ->
            roundTrip(mapper, Second.class, id, new Second(id, "a", 2, new WithZip("Kobe", 650)));
        case 2 ->
            roundTrip(
                mapper,
                Third.class,
                id,
                new Third(id, new WithCountry("JP", "Nara"), Map.of("c", "3")));
        default -> roundTrip(mapper, Fourth.class, id, new Fourth(id, 2, List.of("d")));
      }
    }
  }

  private static <T> void roundTrip(Mapper mapper, Class<T> type, int id, T entity) {
    Repository<T> repository = mapper.repository(type);
    repository.save(entity);
    T read = repository.find(id).orElseThrow();
    if (!read.equals(entity)) {
      throw new AssertionError("Saved " + entity + ", but read " + read);
    }
  }
}
