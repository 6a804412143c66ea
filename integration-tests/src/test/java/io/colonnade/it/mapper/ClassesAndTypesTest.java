package io.colonnade.it.mapper;

import static io.colonnade.it.mapper.Shop.cql;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import io.colonnade.driver.CodecException;
import io.colonnade.driver.Row;
import io.colonnade.driver.Session;
import io.colonnade.driver.TableSchema;
import io.colonnade.it.harness.OnBothServers;
import io.colonnade.it.harness.Server;
import io.colonnade.mapper.Column;
import io.colonnade.mapper.ColumnFamily;
import io.colonnade.mapper.Convert;
import io.colonnade.mapper.Converter;
import io.colonnade.mapper.DynamicColumns;
import io.colonnade.mapper.ExactInstant;
import io.colonnade.mapper.Json;
import io.colonnade.mapper.Key;
import io.colonnade.mapper.Mapper;
import io.colonnade.mapper.Repository;
import io.colonnade.mapper.SuperColumnFamily;
import io.colonnade.mapper.SuperColumnName;
import io.colonnade.mapper.Transient;
import io.colonnade.mapper.UserType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;

@OnBothServers
@SuppressWarnings("UnicodeInCode") // Names outside ASCII are what is tested.
class ClassesAndTypesTest {
  abstract static class Base<K> {
    @Key private K id;
    private String createdBy;

    void setBase(K id, String createdBy) {
      this.id = id;
      this.createdBy = createdBy;
    }

    String describe() {
      return id + " by " + createdBy;
    }
  }

  @ColumnFamily("person")
  static final class Bean extends Base<UUID> {
    static int instances;
    private String firstName = "initial";
    private String surname;
    @Transient private String cache = "untouched";

    private Bean() {}

    String getFirstName() {
      return firstName;
    }

    @Column("last_name")
    String getSurname() {
      return surname;
    }

    String cache() {
      return cache;
    }
  }

  /** Its parameters have neither the names nor the order of its fields. */
  @ColumnFamily("person")
  static final class Immutable {
    @Key final UUID id;
    final String firstName;
    final String lastName;

    Immutable(String family, String given, UUID key) {
      this.id = key;
      this.firstName = given;
      this.lastName = family;
    }
  }

  @ColumnFamily
  static final class Fare {
    @Key final String route;
    final int cents;

    Fare(String route, int dollars) {
      this.route = route;
      this.cents = 100 * dollars;
    }
  }

  enum Size {
    SMALL,
    LARGE {
      @Override
      public String toString() {
        return "XL";
      }
    }
  }

  record Point(double x, double y) {}

  @UserType("postal")
  record Address(
      String street, Optional<String> flat, Point at, Set<Size> sizes, @Transient String memo) {}

  @ColumnFamily
  record Everything(
      @Key byte[] id,
      Size size,
      boolean flag,
      byte tiny,
      short small,
      char letter,
      float ratio,
      BigDecimal amount,
      BigInteger huge,
      @Column(type = "timeuuid") UUID created,
      Instant at,
      @Convert(ExactInstant.class) Instant exact,
      LocalDate day,
      LocalTime time,
      LocalDateTime local,
      OffsetDateTime offset,
      ZonedDateTime zoned,
      Duration duration,
      Period period,
      Year year,
      YearMonth month,
      ZoneId zone,
      ZoneOffset shift,
      Optional<String> present,
      Optional<Size> missing,
      OptionalInt count,
      int[] numbers,
      @Column(type = "vector<float, 2>") float[] embedding,
      Map<String, List<Set<Integer>>> nested,
      SortedSet<String> sorted,
      @Column(frozen = false) List<String> cells,
      EnumSet<Size> sizes,
      EnumMap<Size, Integer> counts,
      Address home,
      Map<Size, Address> others) {}

  @ColumnFamily("order")
  record Awkward(
      @Key String select,
      String from,
      String 名前,
      @Column("Mixed \"Case\"") String mixed,
      String imageURLPath,
      Größe größe) {}

  record Größe(String table, int 幅) {}

  record Money(long cents) {}

  static final class Cents implements Converter<Money, Long> {
    @Override
    public Long toStored(Money value) {
      return value.cents();
    }

    @Override
    public Money fromStored(Long stored) {
      return new Money(stored);
    }
  }

  record Spec(String modelName, LocalDate released) {}

  @ColumnFamily
  record Product(
      @Key Money price,
      List<Money> history,
      @Json List<Spec> specs,
      @Json @DynamicColumns Map<String, Spec> variants) {}

  private static Mapper mapper;

  @Parameter Server server;

  @BeforeParameterizedClassInvocation
  static void createMapper(Server server) {
    mapper = Shop.builder(server).converter(new Cents()).build();
  }

  @Test
  void beansAndImmutableClassesMapAsRecordsDo() {
    Repository<Bean> beans = mapper.repository(Bean.class);
    UUID id = new UUID(1, 2);
    Bean bean = new Bean();
    bean.setBase(id, "admin");
    bean.firstName = null;
    bean.surname = "Abe";
    bean.cache = "not stored";

    beans.save(bean);
    Bean read = beans.find(id).orElseThrow();
    assertThat(read).usingRecursiveComparison().ignoringFields("cache").isEqualTo(bean);
    assertThat(read.describe()).isEqualTo(id + " by admin");
    assertThat(read.cache()).isEqualTo("untouched");

    beans.change(id).set(Bean::getFirstName, "Ann").apply();
    assertThat(mapper.repository(Immutable.class).find(id).orElseThrow())
        .usingRecursiveComparison()
        .isEqualTo(new Immutable("Abe", "Ann", id));
  }

  @Test
  void aConstructorDoesNotConvertAValueASecondTime() {
    Repository<Fare> fares = mapper.repository(Fare.class);

    fares.save(new Fare("north", 3));

    assertThat(fares.find("north").orElseThrow().cents).isEqualTo(300);
  }

  @Test
  void anEnumMapMayHoldDynamicColumns() {
    @ColumnFamily
    record Rack(
        @Key String id,
        @DynamicColumns EnumMap<Size, Integer> counts,
        @Json @DynamicColumns EnumMap<Size, Point> places) {}
    Repository<Rack> racks = mapper.repository(Rack.class);
    racks.save(new Rack("a", new EnumMap<>(Map.of(Size.SMALL, 1)), new EnumMap<>(Size.class)));

    racks
        .change("a")
        .put(Rack::counts, Size.LARGE, 2)
        .put(Rack::places, Size.SMALL, new Point(1, 2))
        .apply();

    Rack rack = racks.find("a").orElseThrow();
    assertThat(rack.counts()).isEqualTo(Map.of(Size.SMALL, 1, Size.LARGE, 2));
    assertThat(rack.places()).isEqualTo(Map.of(Size.SMALL, new Point(1, 2)));
  }

  @Test
  void yearsSortByTime() {
    @SuperColumnFamily
    record Reign(@Key String land, @SuperColumnName Year since) {}
    Repository<Reign> reigns = mapper.repository(Reign.class);
    List<Reign> all = Stream.of(-27, 987, 1066).map(year -> new Reign("a", Year.of(year))).toList();

    all.forEach(reigns::save);

    assertThat(reigns.slice("a").list()).isEqualTo(all);
  }

  @Test
  void everyTypeComesBackAsItWent() {
    Instant fine = Instant.ofEpochSecond(-1_000, 123_456_789);
    Address home =
        new Address(
            "Main", Optional.empty(), new Point(1, -2), Set.of(Size.LARGE, Size.SMALL), null);
    Everything all =
        new Everything(
            new byte[] {0, -1},
            Size.LARGE,
            true,
            (byte) -1,
            (short) 300,
            'é',
            0.5f,
            new BigDecimal("1.50"),
            BigInteger.TEN.pow(30),
            UUID.fromString("50554d6e-29bb-11e5-b345-feff819cdc9f"),
            Instant.ofEpochMilli(-5),
            fine,
            LocalDate.of(1900, 2, 28),
            LocalTime.MAX,
            LocalDateTime.of(2030, 1, 2, 3, 4),
            fine.atOffset(ZoneOffset.ofHours(9)),
            fine.atZone(ZoneId.of("Asia/Tokyo")),
            Duration.ofNanos(1_234_567_891),
            Period.of(1, 2, 3),
            Year.of(987),
            YearMonth.of(2030, 5),
            ZoneId.of("Europe/Oslo"),
            ZoneOffset.ofHours(-3),
            Optional.of(""),
            Optional.empty(),
            OptionalInt.of(0),
            new int[] {3, 1},
            new float[] {1, 2},
            Map.of("a", List.of(Set.of(9, -1, 4), Set.of())),
            new TreeSet<>(Set.of("b", "a")),
            List.of("z", "a"),
            EnumSet.of(Size.LARGE),
            new EnumMap<>(Map.of(Size.SMALL, 2)),
            home,
            Map.of(Size.SMALL, new Address(null, Optional.of("2F"), null, Set.of(), null)));
    Repository<Everything> repository = mapper.repository(Everything.class);

    repository.insert(all);

    assertThat(repository.find(all.id()).orElseThrow()).usingRecursiveComparison().isEqualTo(all);
    assertThat(cql(server, "SELECT size, home.at.y FROM %s.everything").get(0))
        .returns("LARGE", row -> row.getString(0))
        .returns(-2.0, row -> row.getDouble(1));
    TableSchema table =
        server.session().schema(server.keyspace()).orElseThrow().table("everything").orElseThrow();
    assertThat(table.columns())
        .extracting(column -> column.name() + " " + column.type())
        .contains("sorted frozen<set<text>>", "cells list<text>", "home frozen<postal>");
  }

  @Test
  void reservedWordsAndAnyLettersWorkAsNames() {
    Repository<Awkward> repository = mapper.repository(Awkward.class);
    Awkward before =
        repository.save(new Awkward("'; DROP", "b", "山田", "d", "e", new Größe("t", 3)));

    Awkward after =
        repository.update(before, new Awkward("'; DROP", "x", "田中", "y", "e", new Größe(null, 4)));

    assertThat(repository.find("'; DROP")).contains(after);
    assertThat(cql(server, "SELECT \"名前\", image_url_path FROM %s.\"order\"").get(0).getString(0))
        .isEqualTo("田中");
  }

  @Test
  void aNestedClassMayBeNamedAsOneOfCqlsOwnTypes() {
    record Time(int hour) {}
    record Interval(Time from, Time to) {}
    @ColumnFamily
    record Shift(@Key String name, Interval hours) {}
    Repository<Shift> shifts = mapper.repository(Shift.class);

    Shift saved = shifts.save(new Shift("early", new Interval(new Time(6), new Time(14))));

    assertThat(shifts.find("early")).contains(saved);
  }

  @Test
  void convertersAndJsonApplyInKeysAndCollections() {
    Spec spec = new Spec("RX-1", LocalDate.of(2030, 1, 2));
    Product product =
        new Product(new Money(1), List.of(new Money(7)), List.of(spec), Map.of("red", spec));
    Repository<Product> products = mapper.repository(Product.class);

    products.save(product);

    assertThat(products.findAsync(new Money(1)).join()).contains(product);
    Row row = cql(server, "SELECT history, specs FROM %s.product WHERE price = 1").get(0);
    assertThat(row.getList(0, Long.class)).containsExactly(7L);
    assertThat(row.getString(1))
        .isEqualTo("[{\"modelName\":\"RX-1\",\"released\":\"2030-01-02\"}]");
    cql(server, "UPDATE %s.product SET specs = '[{' WHERE price = 1");
    assertThatThrownBy(() -> products.find(new Money(1)))
        .isInstanceOf(CodecException.class)
        .hasMessageContaining("Product.specs");
  }

  @Test
  void jsonUsesTheApplicationsObjectMapper() {
    ObjectMapper snakeCase =
        new ObjectMapper().setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE);
    Repository<Product> products =
        Shop.builder(server)
            .converter(new Cents())
            .objectMapper(snakeCase)
            .build()
            .repository(Product.class);

    products.save(new Product(new Money(2), null, List.of(new Spec("RX-2", null)), null));

    assertThat(cql(server, "SELECT specs FROM %s.product WHERE price = 2").get(0).getString(0))
        .contains("model_name");
  }

  @Test
  void aConverterMayBlockBecauseItNeverRunsOnAnEventLoop() {
    Session session = server.session();
    // The driver refuses a blocking call on a loop.
    Converter<Money, Long> blocking =
        new Converter<>() {
          @Override
          public Long toStored(Money value) {
            session.execute("SELECT key FROM system.local");
            return value.cents();
          }

          @Override
          public Money fromStored(Long stored) {
            session.execute("SELECT key FROM system.local");
            return new Money(stored);
          }
        };
    Repository<Product> products =
        Shop.builder(server).converter(blocking).build().repository(Product.class);
    Product product = new Product(new Money(3), List.of(), List.of(), Map.of());

    CompletableFuture<List<Product>> chained =
        products
            .saveAsync(product)
            .thenCompose(products::saveAsync)
            .thenCompose(saved -> products.findAsync(saved.price()))
            .thenCompose(
                found -> products.query("SELECT * FROM {table} WHERE price = ?", 3).listAsync());

    assertThat(chained.join()).containsExactly(product);
  }
}
