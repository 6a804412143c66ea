package io.colonnade.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.cli.value.Cells;
import io.colonnade.driver.Session;
import io.colonnade.it.harness.OnBothServers;
import io.colonnade.it.harness.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Exports rows, deletes them, imports them, and compares the bytes of every cell. */
@OnBothServers
class RoundTripTest {
  private static final String COLUMNS =
      """
      k int, c text, shared text STATIC, a ascii, big bigint, b blob, yes boolean, day date,
      dec decimal, dbl double, dur duration, flt float, ip inet, i int, small smallint,
      "=Odd, name" text, tod time, at timestamp, tid timeuuid, tiny tinyint, id uuid, var varint,
      l list<text>, s set<double>, m map<frozen<tuple<int, text>>, frozen<list<blob>>>,
      fl frozen<list<int>>, t tuple<int, text, decimal>, u frozen<part>, v vector<float, 2>""";

  private static final List<String> ROWS =
      List.of(
          """
          (k, c, shared, a, big, b, yes, day, dec, dbl, dur, flt, ip, i, small, "=Odd, name", tod, at,
           tid, tiny, id, var, l, s, m, fl, t, u, v)
          VALUES (1, '日本語 😀', 'both', ' spaced ', -9223372036854775808, 0xcafe, true, 0, 1.500, 4.9e-324,
           -1y2mo3d4h5m6s7ns, 3.4028235e38, '2001:db8::1', -1, 32767, 'say "hi",\r\nnow\r\n\n', '23:59:59.999999999',
           -62198755200001, 50554d6e-29bb-11e5-b345-feff819cdc9f, -128, 00000000-0000-4000-8000-000000000001,
           123456789012345678901234567890, ['', 'null', 'a"b'], {NaN, -0.0, -Infinity},
           {(1, 'x'): [0x, 0x00], (2, null): []}, [1, 2], (null, '', 1E+3),
           {"Size": 2, tags: {'b', 'a'}}, [1.5, -2])""",
          "(k, c) VALUES (1, 'all null')",
          """
          (k, c, a, b, i, yes, at, dur, "=Odd, name", fl, dbl, day, ip, u)
          VALUES (2, '', '', 0x, blobAsInt(0x), blobAsBoolean(0x), blobAsTimestamp(0x), 0s, '', [], NaN,
           4294967295, blobAsInet(0x00000000000000000000ffff01020304), {tags: {}})""",
          "(k, c, a, \"=Odd, name\") VALUES (3, '=1+1', '''=x', '0x')",
          "(k, c, a, \"=Odd, name\") VALUES (3, '#c', 'null', '\\N')",
          "(k, shared) VALUES (4, 'a partition with no rows')");

  @Parameter Server server;
  @TempDir Path folder;

  @BeforeParameterizedClassInvocation
  static void createTables(Server server) {
    String keyspace = server.keyspace();
    Session session = server.session();
    session.execute("CREATE TYPE " + keyspace + ".part (\"Size\" int, tags set<text>)");
    session.execute("CREATE TABLE " + keyspace + ".every (" + COLUMNS + ", PRIMARY KEY (k, c))");
    session.execute("CREATE TABLE " + keyspace + ".hits (k int PRIMARY KEY, a counter, b counter)");
    ROWS.forEach(row -> session.execute("INSERT INTO " + keyspace + ".every " + row));
  }

  @ParameterizedTest
  @CsvSource({"rows.csv, --format=csv", "rows.csv, --spreadsheet", "rows.jsonl, --format=jsonl"})
  void everyTypeComesBackByteForByte(String name, String option) {
    String table = server.keyspace() + ".every";
    List<String> before = bytesOf(table);

    run("export", table, folder.resolve(name), option);
    server.session().execute("DELETE FROM " + table + " WHERE k IN (1, 2, 3, 4)");
    assertThat(bytesOf(table)).isEmpty();
    Run load = run("import", table, folder.resolve(name), option);

    assertThat(load.err()).contains("Imported 6 rows.");
    assertThat(bytesOf(table)).hasSize(ROWS.size()).isEqualTo(before);
  }

  @Test
  void nullAndEmptyLookDifferentAndFormulasStayText() {
    String query = "SELECT c, a, big, \"=Odd, name\" FROM " + server.keyspace() + ".every WHERE k ";

    assertThat(run("export", query + "= 2").out())
        .isEqualTo("c,a,big,\"=Odd, name\"\n\"\",\"\",,\"\"\n");
    assertThat(run("export", query + "= 2", "--format=jsonl").out())
        .isEqualTo("{\"c\":\"\",\"a\":\"\",\"big\":null,\"=Odd, name\":\"\"}\n");
    assertThat(run("export", query + "= 3 AND c = '=1+1'", "--spreadsheet").out().replace("\"", ""))
        .isEqualTo((char) 0xFEFF + "c,a,big,'=Odd, name\r\n'=1+1,''=x,,0x\r\n");
  }

  @Test
  void countersAreAddedAndManyPagesComeOut() throws IOException {
    String table = server.keyspace() + ".hits";
    StringBuilder csv = new StringBuilder("k,a,b\n");
    for (int k = 0; k < 150; k++) {
      csv.append(k).append(",").append(k - 5).append(",\n");
    }
    Path file = Files.writeString(folder.resolve("hits.csv"), csv);

    run("import", table, file);

    assertThat(run("export", table).out().lines())
        .containsExactlyInAnyOrderElementsOf(csv.toString().lines().toList());
  }

  @Test
  void aFailedExportLeavesTheEarlierFile() throws IOException {
    Path file = Files.writeString(folder.resolve("kept.csv"), "earlier");

    Run.on(
            server.contactPoint(),
            "export",
            "SELECT nope FROM " + server.keyspace() + ".every",
            file)
        .exitsWith(1);

    assertThat(
            Run.on(
                    server.contactPoint(),
                    "export",
                    server.keyspace() + ".every",
                    folder.resolve("no/x.csv"))
                .err())
        .isEqualToIgnoringNewLines("There is no file or folder " + folder.resolve("no"));
    assertThat(file).hasContent("earlier");
    assertThat(folder.toFile().list()).containsExactly("kept.csv");
  }

  private Run run(Object... arguments) {
    return Run.on(server.contactPoint(), arguments).succeeds();
  }

  private List<String> bytesOf(String table) {
    return server.session().execute("SELECT * FROM " + table).stream()
        .map(
            row ->
                Arrays.stream(Cells.of(row).values()).map(RoundTripTest::hex).toList().toString())
        .toList();
  }

  private static String hex(byte[] value) {
    return value == null ? "null" : HexFormat.of().formatHex(value);
  }
}
