package io.colonnade.protocol.types;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.datastax.oss.driver.api.core.type.DataTypes;
import com.datastax.oss.driver.internal.core.metadata.schema.parsing.DataTypeClassNameParser;
import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.bytes.WireReader;
import io.colonnade.protocol.bytes.WireWriter;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.ErrorCode;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CqlTypeTest {
  private static final UserType ADDRESS =
      new UserType(
          "shop",
          "Post \"al\"",
          List.of("zip", "町"),
          List.of(NativeType.INT, NativeType.TEXT),
          false);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "duration",
        "map<text, frozen<list<frozen<set<int>>>>>",
        "frozen<tuple<int, frozen<\"Post \"\"al\"\"\">>>",
        "vector<float, 3>",
        "vector<frozen<map<text, frozen<tuple<duration, frozen<\"Post \"\"al\"\"\">>>>>, 2>",
        "'com.example.Money'"
      })
  void aTypeSurvivesItsNameAndItsWireForm(String name) {
    CqlType type = type(name);
    assertThat(type.cqlName()).isEqualTo(name);

    for (ProtocolVersion version : ProtocolVersion.values()) {
      assertThat(TypeOptions.read(new WireReader(option(type, version))).freeze())
          .isEqualTo(type.freeze());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "list<int", "map<int>", "int>", "heap<int>", "vector<int, x>", "'a"})
  void textThatIsNoTypeIsRefused(String name) {
    assertThatIllegalArgumentException().isThrownBy(() -> type(name));
  }

  @Test
  void aDurationIsACustomTypeInVersion4() {
    assertThat(option(NativeType.DURATION, ProtocolVersion.V5)).isEqualTo(hex("0015"));
    assertThat(option(NativeType.DURATION, ProtocolVersion.V4))
        .isEqualTo(
            new WireWriter()
                .writeShort(0)
                .writeString("org.apache.cassandra.db.marshal.DurationType")
                .toByteArray());
  }

  @Test
  void theApacheDriverUnderstandsAVectorsClassName() {
    String className = ClassNames.of(type("vector<frozen<list<text>>, 2>"));

    assertThat(new DataTypeClassNameParser().parse(className, null))
        .isEqualTo(DataTypes.vectorOf(DataTypes.listOf(DataTypes.TEXT), 2));
  }

  @Test
  void aTypeNestedWithoutEndIsRefused() {
    assertThatThrownBy(() -> TypeOptions.read(new WireReader(hex("0020".repeat(100_000)))))
        .hasMessageContaining("nest deeper than 128");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int              | 000001                    | has 4 bytes, not 3
          smallint         | ''                        | has 2 bytes, not 0
          ascii            | 80                        | no byte above 127
          text             | c328                      | valid UTF-8
          inet             | 7f0000                    | 4 or 16 bytes
          decimal          | 00000001                  | scale of 4 bytes
          timeuuid         | 00000000000040000000000000000000 | version 1
          duration         | 020100                    | share one sign
          duration         | f80200000000 00 00        | fit in 32 bits
          duration         | 02                        | Not a value of type duration
          list<int>        | 7fffffff                  | 2147483647 items are announced
          list<int>        | 00000001 ffffffff         | cannot hold null
          list<int>        | 00000000 00               | bytes follow the last element
          map<int, text>   | 00000001 00000000 00000001 ff | valid UTF-8
          tuple<int>       | ffffffff ffffffff         | at most 1 fields
          vector<float, 2> | 3f800000                  | 4 bytes are announced
          vector<text, 1>  | ff7fffffffffffffff        | bytes are announced
          """)
  void aBadValueIsAnInvalidRequestThatNamesTheRule(String type, String value, String rule) {
    assertThatThrownBy(() -> type(type).validate(hex(value)))
        .hasMessageContaining(rule)
        .isInstanceOfSatisfying(
            CqlException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.INVALID));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int        | ,80000000,ffffffff,00000000,7fffffff
          text       | ,00,61,6100,c3a9
          float      | ,ff800000,80000000,00000000,7f800000,7fc00000
          varint     | ,ff7f,80,ff,00,7f,0080
          decimal    | ,00000000ff,0000000201,0000000001,ffffffff01
          uuid       | ffffffff000010000000000000000000,00000000000110000000000000000000,00000000000110008000000000000000,00000000000040000000000000000000
          timeuuid   | 00000000000110008000000000000000,00000000000110000080000000000000,00000000000110000000000000000000
          list<int>  | 00000000,00000001 00000004 ffffffff,00000002 00000004 ffffffff 00000000,00000001 00000004 00000001
          tuple<int> | ,ffffffff,00000000,00000004 ffffffff
          vector<text, 2> | 0161 0162,026161 00
          """)
  void valuesSortInThisOrder(String name, String ascending) {
    CqlType type = type(name);
    List<byte[]> values = Stream.of(ascending.split(",")).map(CqlTypeTest::hex).toList();

    for (int i = 0; i < values.size(); i++) {
      type.validate(values.get(i));
      for (int j = 0; j < values.size(); j++) {
        assertThat(Integer.signum(type.compare(values.get(i), values.get(j))))
            .as("%d against %d", i, j)
            .isEqualTo(Integer.compare(i, j));
      }
    }
  }

  @Test
  void compositeValuesSplitAndJoin() {
    MapType map = (MapType) type("map<tinyint, text>");
    byte[] entry = hex("00000001 00000001 07 00000002 6869");
    assertThat(map.split(entry)).containsExactly(hex("07"), hex("6869"));
    assertThat(map.join(map.split(entry))).isEqualTo(entry);

    byte[][] fields = ADDRESS.split(hex("00000004 00000009"));
    assertThat(fields).isDeepEqualTo(new byte[][] {hex("00000009"), null});
    assertThat(ADDRESS.join(fields)).isEqualTo(hex("00000004 00000009 ffffffff"));

    VectorType vector = (VectorType) type("vector<smallint, 2>");
    assertThat(vector.join(List.of(hex("0001"), hex("0002")))).isEqualTo(hex("020001 020002"));
    assertThat(vector.split(hex("020001 020002"))).containsExactly(hex("0001"), hex("0002"));
  }

  private static CqlType type(String name) {
    return TypeNames.parse(name, userType -> ADDRESS);
  }

  private static byte[] option(CqlType type, ProtocolVersion version) {
    WireWriter out = new WireWriter();
    TypeOptions.write(out, type, version);
    return out.toByteArray();
  }

  private static byte[] hex(String digits) {
    return HexFormat.of().parseHex(digits.replace(" ", ""));
  }
}
