package io.colonnade.it.mapper;

import static io.colonnade.it.mapper.Shop.cql;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.colonnade.it.harness.OnBothServers;
import io.colonnade.it.harness.Server;
import io.colonnade.mapper.ColumnFamily;
import io.colonnade.mapper.DynamicColumns;
import io.colonnade.mapper.Key;
import io.colonnade.mapper.Mapper;
import io.colonnade.mapper.MappingException;
import io.colonnade.mapper.Repository;
import io.colonnade.mapper.SuperColumnFamily;
import io.colonnade.mapper.SuperColumnName;
import io.colonnade.mapper.SuperColumns;
import io.colonnade.mapper.UserType;
import io.colonnade.mapper.Version;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;

@OnBothServers
class SchemaTest {
  @UserType("place")
  record Town(String town) {}

  @UserType("place")
  record TownAndZip(Integer zip, String town) {}

  @ColumnFamily("customer")
  record Old(@Key String id, String name, Town home) {}

  @ColumnFamily("customer")
  record New(@Key String id, Integer age, TownAndZip home) {}

  @Parameter Server server;

  private Mapper validating() {
    return Mapper.builder(server.session()).keyspace(server.keyspace()).build();
  }

  @Test
  void validatingIsTheDefaultAndThePrintedCqlSatisfiesIt() {
    @SuperColumnFamily
    record Printed(
        @Key String id,
        @Version long version,
        @SuperColumns(descending = true) Map<Integer, Shop.Line> lines) {}
    Mapper mapper = validating();

    assertThatThrownBy(() -> mapper.repository(Printed.class))
        .isInstanceOf(MappingException.class)
        .hasMessageContainingAll("printed does not exist", "createSchema", "CREATE TABLE");

    server.session().execute(mapper.schemaCql(Printed.class));
    assertThat(mapper.repository(Printed.class).find("x")).isEmpty();
    assertThatThrownBy(
            () ->
                Mapper.builder(server.session())
                    .keyspace("no_such")
                    .extendSchema()
                    .build()
                    .repository(Printed.class))
        .hasMessageContaining("keyspace no_such does not exist");
  }

  @Test
  void newPropertiesAreAddedAndNothingIsDropped() {
    Repository<Old> old = Shop.mapper(server).repository(Old.class);
    old.save(new Old("a", "Ann", new Town("Kobe")));
    assertThatThrownBy(() -> validating().repository(New.class))
        .hasMessageContainingAll(
            "2 problems", "ADD IF NOT EXISTS age int", "ADD IF NOT EXISTS zip int");

    Repository<New> current = Shop.mapper(server).repository(New.class);

    assertThat(current.find("a")).contains(new New("a", null, new TownAndZip(null, "Kobe")));
    current.save(new New("a", 30, new TownAndZip(650, "Nara")));
    assertThat(old.find("a")).contains(new Old("a", "Ann", new Town("Nara")));
    assertThat(validating().repository(New.class).find("a"))
        .contains(new New("a", 30, new TownAndZip(650, "Nara")));
  }

  @Test
  void aChangedKeyOrTypeIsRefusedAndNothingIsAdded() {
    @SuperColumnFamily("legacy")
    record Wrong(
        @Key UUID id,
        @SuperColumnName(descending = true) String name,
        int price,
        @DynamicColumns Map<String, String> extra,
        String added) {}
    @ColumnFamily("legacy")
    record Right(@Key UUID id, String name, String price, List<String> tags) {}
    cql(
        server,
        "CREATE TABLE %s.legacy (id timeuuid PRIMARY KEY, name ascii, price text, tags list<text>, extra frozen<map<text, text>>)");

    assertThatThrownBy(() -> Shop.mapper(server).repository(Wrong.class))
        .hasMessageContainingAll(
            "3 problems",
            "is ((id)), but the class's is ((id), name DESC)",
            "legacy.price is text, but the property is int.",
            "legacy.extra is frozen<map<text, text>>");

    assertThat(
            server
                .session()
                .schema(server.keyspace())
                .orElseThrow()
                .table("legacy")
                .orElseThrow()
                .column("added"))
        .isEmpty();
    Repository<Right> rows = validating().repository(Right.class);
    Right saved =
        rows.save(
            new Right(
                UUID.fromString("50554d6e-29bb-11e5-b345-feff819cdc9f"), "a", "b", List.of("c")));
    assertThat(rows.find(saved.id())).contains(saved);
  }
}
