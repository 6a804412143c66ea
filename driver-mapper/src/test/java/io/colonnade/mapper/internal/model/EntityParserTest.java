package io.colonnade.mapper.internal.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.colonnade.driver.ConsistencyLevel;
import io.colonnade.driver.internal.codec.Codecs;
import io.colonnade.mapper.Column;
import io.colonnade.mapper.ColumnFamily;
import io.colonnade.mapper.Consistency;
import io.colonnade.mapper.Convert;
import io.colonnade.mapper.Counter;
import io.colonnade.mapper.Default;
import io.colonnade.mapper.DynamicColumns;
import io.colonnade.mapper.ExactInstant;
import io.colonnade.mapper.Key;
import io.colonnade.mapper.MappingException;
import io.colonnade.mapper.SuperColumnFamily;
import io.colonnade.mapper.SuperColumnName;
import io.colonnade.mapper.SuperColumns;
import io.colonnade.mapper.TimeToLive;
import io.colonnade.mapper.Version;
import io.colonnade.mapper.WriteTime;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class EntityParserTest {
  private static Entity parse(Class<?> type) {
    return EntityParser.parse(type, "shop", new Conversions(Codecs.BUILT_IN, List.of(), null));
  }

  private static void assertRefused(Class<?> type, String... phrases) {
    assertThatThrownBy(() -> parse(type))
        .isInstanceOf(MappingException.class)
        .hasMessageContainingAll(phrases);
  }

  record Tree(String name, List<Tree> children) {}

  @Test
  void allOfAClasssProblemsComeInOneMessage() {
    @ColumnFamily("no spaces")
    @TimeToLive(0)
    @Consistency(read = ConsistencyLevel.ANY)
    record Wrong(
        @Version int version,
        @DynamicColumns List<String> extra,
        Thread thread,
        @Default("many") int count,
        String userName,
        @Column("user_name") String alias,
        Tree tree,
        @WriteTime("nothing") long written,
        @Column(type = "uuid") String code,
        @Column(frozen = false) String text,
        @Convert(ExactInstant.class) String time,
        Set<Duration> waits) {}

    assertRefused(
        Wrong.class,
        "Wrong has 15 problems.",
        "\"no spaces\" cannot name a table",
        "@TimeToLive must be positive",
        "ANY is a level for writes only",
        "it has no row key",
        "Wrong.version: @Version needs a long, but the property is int.",
        "Wrong.extra: @DynamicColumns needs a Map, but the property is List<String>.",
        "Wrong.thread: Thread has no CQL type",
        "Wrong.count: its default \"many\" is not a value of int.",
        "Wrong.alias: its column user_name is also that of Wrong.userName",
        "Tree.children: Tree contains itself",
        "Wrong.written: @WriteTime must name a property",
        "Wrong.code: @Column asks for the type uuid",
        "Wrong.text: only a list, set or map",
        "Wrong.time: its converter takes Instant",
        "Wrong.waits: durations have no order");
  }

  @Test
  void theKindOfFamilyMustFitTheProperties() {
    record Bare(@Key String id) {}
    @ColumnFamily
    record Plain(@Key String id, @SuperColumnName String name) {}
    @SuperColumnFamily
    record Flat(@Key String id) {}
    @SuperColumnFamily
    record Listed(@Key String id, @SuperColumns List<String> lines) {}
    @ColumnFamily
    record Mixed(@Key String id, @Counter long hits, String name) {}

    assertRefused(Bare.class, "needs one of @ColumnFamily and @SuperColumnFamily");
    assertRefused(Plain.class, "Make it a @SuperColumnFamily");
    assertRefused(Flat.class, "needs either @SuperColumnName");
    assertRefused(Listed.class, "@SuperColumns needs a Map");
    assertRefused(Mixed.class, "Mixed.name", "only keys and counters");
  }

  @Test
  void aSuperColumnCannotShareAColumnWithItsParentOrHaveItsOwnKey() {
    record Line(String note, @Key String code) {}
    @SuperColumnFamily
    record Order(@Key String id, String note, @SuperColumns Map<ZonedDateTime, Line> lines) {}

    assertRefused(
        Order.class,
        "Line.note: its column note is also that of Order.note",
        "Line.code: a super column holds only",
        "does not sort by time");
  }

  @ColumnFamily
  static final class NeedsMore {
    @Key final String id;

    NeedsMore(String id, int copies) {
      this.id = id.repeat(copies);
    }
  }

  @ColumnFamily
  abstract static class Abstract {
    @Key String id;
  }

  @Test
  void aClassThatCannotBeBuiltIsRefused() {
    assertRefused(NeedsMore.class, "no constructor takes only its properties");
    assertRefused(Abstract.class, "cannot be instantiated");
  }

  @Test
  void namesAreInSnakeCase() {
    @ColumnFamily(keyspace = "Other")
    record HTTPLog(@Key String imageURLPath, int line2Total, String userID) {}

    Entity entity = parse(HTTPLog.class);

    assertThat(entity.tableCql()).isEqualTo("\"Other\".http_log");
    assertThat(entity.selected())
        .extracting(Property::column)
        .containsExactly("image_url_path", "line2_total", "user_id");
  }
}
