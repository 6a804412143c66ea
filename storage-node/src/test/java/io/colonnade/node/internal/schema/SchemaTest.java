package io.colonnade.node.internal.schema;

import static io.colonnade.protocol.error.ErrorCode.ALREADY_EXISTS;
import static io.colonnade.protocol.error.ErrorCode.INVALID;
import static io.colonnade.protocol.types.NativeType.INT;
import static io.colonnade.protocol.types.NativeType.TEXT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import io.colonnade.node.internal.env.FormatException;
import io.colonnade.node.internal.schema.SchemaDiff.Change;
import io.colonnade.node.internal.schema.SchemaDiff.Target;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.ListType;
import io.colonnade.protocol.types.MapType;
import io.colonnade.protocol.types.SetType;
import io.colonnade.protocol.types.TupleType;
import io.colonnade.protocol.types.UserType;
import io.colonnade.protocol.types.VectorType;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SchemaTest {
  private final Log log = new Log();

  @Test
  void ofTwoCreationsTheFirstInTheLogWins() {
    TableChange.Create first = log.createTable("item", true, INT);
    assertThat(log.apply(first)).isTrue();

    assertThat(log.apply(log.createTable("item", true, TEXT))).isFalse();
    log.assertRefuses(log.createTable("item", false, TEXT), ALREADY_EXISTS, "shop.item");
    assertThat(log.table("item").id()).isEqualTo(first.id());
    assertThat(log.table("item").column("v0").type()).isEqualTo(INT);
  }

  @Test
  void storageIdIsNeverReusedAfterDropOrTruncate() {
    log.apply(log.createTable("item", false));
    long dropped = log.table("item").storageId();
    log.apply(new TableChange.Drop("shop", "item", false));
    log.apply(log.createTable("item", false));
    Table truncated = log.table("item");
    log.apply(new TableChange.Truncate("shop", "item"));

    Table current = log.table("item");
    assertThat(List.of(dropped, truncated.storageId(), current.storageId()))
        .isSorted()
        .doesNotHaveDuplicates();
    assertThat(log.schema().tableByStorageId(dropped)).isNull();
    assertThat(log.schema().tableByStorageId(truncated.storageId())).isNull();
    assertThat(log.schema().tableByStorageId(current.storageId())).isSameAs(current);
    assertThat(current.id()).isEqualTo(truncated.id());
    assertThat(current.definitionEpoch()).isGreaterThan(truncated.definitionEpoch());
  }

  @Test
  void columnThatIsAddedAgainGetsANewIdButARenamedOneKeepsItsOwn() {
    log.apply(log.createTable("item", false, INT));
    Table before = log.table("item");
    alter(new Alteration.DropColumns(List.of("v0"), false, 5));
    alter(
        new Alteration.AddColumns(
            List.of(new ColumnDefinition("v0", INT, Column.Kind.REGULAR)), false));
    alter(new Alteration.RenameColumns(Map.of("c", "d"), false));

    Table after = log.table("item");
    assertThat(after.columnById(before.column("v0").id())).isNull();
    assertThat(after.column("v0").id()).isEqualTo(before.columnIdLimit());
    assertThat(after.clustering())
        .containsExactly(
            new Column(before.column("c").id(), "d", TEXT, Column.Kind.CLUSTERING, 0, true));
  }

  @Test
  void fenceRaisesTheEpochUnseenByClients() {
    log.apply(log.createTable("item", false));
    Schema before = log.schema();
    Table table = log.table("item");

    assertThat(log.apply(new TableChange.Fence(table.storageId()))).isTrue();

    assertThat(log.table("item").epoch()).isGreaterThan(table.epoch());
    assertThat(log.table("item").definitionEpoch()).isEqualTo(table.definitionEpoch());
    assertThat(log.schema().version()).isEqualTo(before.version());
    assertThat(SchemaDiff.between(before, log.schema())).isEmpty();
  }

  @Test
  void nodesAgreeOnTheVersionOnceTheyHaveTheLastVisibleChange() {
    log.apply(log.createTable("item", false));
    long created = log.schema().epoch();
    log.apply(new RoleChange.Create("ann", false, false, true, null, null));

    assertThat(log.schema().versionAt(created)).isEqualTo(log.schema().version());
    assertThat(log.schema().versionAt(created - 1)).isNotEqualTo(log.schema().version());
  }

  @Test
  void changeThatLeavesAllAsItWasIsNoChange() {
    log.apply(log.createTable("item", false));

    assertThat(alter(new Alteration.SetOptions(TableOptions.of("comment", "")))).isFalse();
    assertThat(alter(new Alteration.DropColumns(List.of("missing"), true, 5))).isFalse();
    assertThat(log.apply(new KeyspaceChange.Alter("shop", false, Log.THREE_COPIES, true)))
        .isFalse();
    assertThat(log.apply(new KeyspaceChange.Alter("shop", false, null, false))).isTrue();
  }

  @Test
  void alteredTypeReachesEveryTypeAndColumnThatUsesIt() {
    log.apply(new TypeChange.Create("shop", "zip", false, List.of("code"), List.of(TEXT)));
    log.apply(
        new TypeChange.Create(
            "shop", "address", false, List.of("zip"), List.of(Log.frozen("zip"))));
    log.apply(log.createTable("customer", false, new MapType(TEXT, Log.frozen("address"), false)));
    log.apply(
        log.createTable(
            "item", false, new VectorType(INT, 2), new TupleType(List.of(new SetType(INT, true)))));
    Schema before = log.schema();

    log.apply(
        new TypeChange.AddField("shop", "zip", false, "extra", new ListType(INT, false), false));
    log.apply(new TypeChange.RenameFields("shop", "zip", false, Map.of("code", "digits"), false));

    CqlType zip = log.table("customer").column("v0").type().children().get(1).children().get(0);
    assertThat(zip)
        .isEqualTo(
            new UserType(
                "shop",
                "zip",
                List.of("digits", "extra"),
                List.of(TEXT, new ListType(INT, true)),
                true));
    assertThat(log.table("item").epoch()).isEqualTo(before.table("shop", "item").epoch());
    assertThat(SchemaDiff.between(before, log.schema()))
        .containsExactly(
            new SchemaDiff(Change.UPDATED, Target.TYPE, "shop", "zip"),
            new SchemaDiff(Change.UPDATED, Target.TYPE, "shop", "address"),
            new SchemaDiff(Change.UPDATED, Target.TABLE, "shop", "customer"));
  }

  @Test
  void tableCannotUseATypeThatWasDroppedEarlierInTheLog() {
    log.apply(new TypeChange.Create("shop", "zip", false, List.of("code"), List.of(TEXT)));
    SchemaChange planned = log.createTable("customer", false, Log.frozen("zip"));
    log.apply(new TypeChange.Drop("shop", "zip", false));

    log.assertRefuses(planned, INVALID, "shop.zip does not exist");
  }

  @Test
  void typesThatDoubleAtEachStepAreRefusedAtTheLimit() {
    log.apply(new TypeChange.Create("shop", "t0", false, List.of("a"), List.of(INT)));
    for (int i = 1; i <= 10; i++) {
      log.apply(doubling(i));
    }

    log.assertRefuses(doubling(11), INVALID, "may have 4096 parts");
    log.assertRefuses(
        new TypeChange.AddField("shop", "t0", false, "b", new ListType(INT, true), false),
        INVALID,
        "may have 4096 parts");
  }

  @Test
  void droppedKeyspaceIsReportedAfterItsContents() {
    log.apply(log.createTable("item", false));
    Schema before = log.schema();
    log.apply(new KeyspaceChange.Drop("shop", false));

    assertThat(SchemaDiff.between(before, log.schema()))
        .containsExactly(
            new SchemaDiff(Change.DROPPED, Target.TABLE, "shop", "item"),
            new SchemaDiff(Change.DROPPED, Target.KEYSPACE, "shop", ""));
  }

  @Test
  void recreatedKeyspaceKeepsTheIdsThatStoredRowsUse() {
    log.apply(new TypeChange.Create("shop", "zip", false, List.of("code"), List.of(TEXT)));
    log.apply(log.createTable("item", false, INT, Log.frozen("zip")));
    alter(new Alteration.DropColumns(List.of("v0"), false, 5));
    List<SchemaChange> changes = log.schema().requireKeyspace("shop").recreate();

    Log restored = new Log();
    changes.forEach(restored::apply);
    assertThat(SchemaDiff.between(log.schema(), restored.schema())).isEmpty();
    assertThat(changes).noneMatch(restored::apply);

    Log conflicting = new Log();
    conflicting.apply(new TypeChange.Create("shop", "zip", false, List.of("code"), List.of(INT)));
    conflicting.assertRefuses(Iterables.getLast(changes), INVALID, "defined differently");
  }

  @Test
  void newerFormatIsRefused() {
    byte[] stored = Log.stored(log.schema());
    stored[0]++;

    assertThatThrownBy(() -> SchemaCodec.SCHEMA.fromBytes(stored))
        .isInstanceOf(FormatException.class)
        .hasMessageContaining("format 2");
  }

  private boolean alter(Alteration alteration) {
    return log.apply(new TableChange.Alter("shop", "item", false, alteration));
  }

  private static SchemaChange doubling(int step) {
    CqlType half = Log.frozen("t" + (step - 1));
    return new TypeChange.Create("shop", "t" + step, false, List.of("a", "b"), List.of(half, half));
  }
}
