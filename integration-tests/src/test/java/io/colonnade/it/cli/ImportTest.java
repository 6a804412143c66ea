package io.colonnade.it.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.it.harness.OnBothServers;
import io.colonnade.it.harness.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@OnBothServers
class ImportTest {
  @Parameter Server server;
  @TempDir Path folder;

  @BeforeParameterizedClassInvocation
  static void createTable(Server server) {
    server
        .session()
        .execute(
            "CREATE TABLE "
                + server.keyspace()
                + ".item (code text PRIMARY KEY, name text, unit_price decimal)");
  }

  @AfterEach
  void emptyTable() {
    server.session().execute("DELETE FROM " + table() + " WHERE code IN ('A', 'B', 'C', 'Total')");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "code,name,unit_price\nA,café,1234.50\nB,,2",
        "\uFEFFcode,name,unit_price\r\nA,café,1234.50\r\nB,,2\r\n",
        "code, name, unit_price\nA, \"café\", １２３４．５０\nB, , 2\n",
        "code,name,unit_price\rA,café,1234.50\rB,,2\r",
        "sep=;\nCode; Name ;Unit Price\nA;café;1.234,50\nB;;2\n;;\n",
        "Price list\t\t\n\nunitPrice\tcode\tname\n 1,234.50 \tA\tcafé\n\n2\tB\t\n  \n",
        "\"code\",\"name\",\"unit_price\",,\n\"A\",\"café\",\"1,234.50\",,\nB,,2,,\n",
        "\"code\",\"name\",\"unit_price\"\n\"A\",\"café\",\"1234.50\"\n\"B\",\"\",\"2\"\n\"\",\"\",\"\"\n",
        "code,name,unit_price\nA,earlier,1\nB,earlier,1\nA,café,1234.50\nB,,2\n"
      })
  void filesAsSpreadsheetsSaveThemLoadAsCleanOnesDo(String text) throws IOException {
    load("items.csv", text).succeeds();

    assertThat(rows()).containsExactly("A café 1234.50", "B null 2");
  }

  @Test
  void saysWhatItCannotKnowAboutTotalsAndQuotedBlanks() throws IOException {
    Run run = load("items.csv", "code,name,unit_price\n\"A\",\"\",\"\"\nTotal,,0\n", "--null=");

    assertThat(run.succeeds().err()).contains("Line 3 looks like a row of totals");
    assertThat(rows()).containsExactly("A null null", "Total null 0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          code,name~"A",""             | --format=csv
          code,name~"A",""             | --null=NULL
          "code","name"~"A",""         | --null=NULL
          "code","name"~"A",""~"B",    | --format=csv
          """)
  void quotesMeanEmptyTextWhereTheFileHasAnotherNull(String lines, String option)
      throws IOException {
    load("items.csv", lines.replace('~', '\n'), option).succeeds();

    assertThat(rows()).contains("A  null");
  }

  @Test
  void readsADumpWithNoHeader() throws IOException {
    load(
            "dump.tsv",
            "7\tA\t\\N\t1\n8\tB\t\"\\N\"\t\\N\n",
            "--columns=id,code,name,unit_price",
            "--skip=id",
            "--delimiter=\\t",
            "--null=\\N",
            "--ttl=1000")
        .succeeds();

    assertThat(rows()).containsExactly("A null 1", "B \\N null");
    assertThat(
            server
                .session()
                .execute("SELECT ttl(name) FROM " + table() + " WHERE code = 'B'")
                .all())
        .singleElement()
        .satisfies(row -> assertThat(row.getInt(0)).isBetween(1, 1000));
  }

  @Test
  void rejectedRowsAreCountedAndKeptSoThatTheyCanBeMended() throws IOException {
    Run run =
        load(
            "items.csv",
            """
            code,name,unit_price
            A,"two
            lines",1
            B,"b, c","1,234"
            ,no key,1
            "",empty key,1
            C,short
            C,long,1,2
            """);

    assertThat(run.exitsWith(4).err())
        .contains("Imported 1 row.", "Rejected 5", "Line 4: unit_price: '1,234'");
    assertThat(Files.readAllLines(folder.resolve("items.rejected.csv.log")))
        .map(line -> line.substring(0, 6))
        .containsExactly("Line 4", "Line 5", "Line 6", "Line 7", "Line 8");

    Run again =
        Run.on(
            server.contactPoint(),
            "import",
            table(),
            folder.resolve("items.rejected.csv"),
            "--decimal-separator=.");
    assertThat(again.exitsWith(4).err()).contains("Imported 1 row.", "Rejected 4");
    assertThat(rows()).containsExactly("A two\nlines 1", "B b, c 1234");
  }

  @Test
  void aJsonLineLeavesAloneWhatItOmitsAndIsRejectedOnItsOwn() throws IOException {
    String bad =
        """
        {"code": "B", "name": "cut
        {"code": "B", "colour": "red"}
        {"code": "B", "name": "x", "Name": "y"}
        """;
    String good = "{\"code\": \"A\", \"name\": \"kept\", \"unit_price\": 1}\n\n";

    Run run = load("items.jsonl", good + bad + "{\"code\": \"A\", \"unit_price\": 0.10}");

    assertThat(run.exitsWith(4).err())
        .contains(
            "Line 3: not valid JSON",
            "Line 4: the table has no column 'colour'",
            "Line 5: name is given twice");
    assertThat(folder.resolve("items.rejected.jsonl")).hasContent(bad);
    assertThat(rows()).containsExactly("A kept 0.10");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a.csv  | code,colour~A,red     | header on line 1, the table has no column 'colour'
          a.csv  | name~x                | code is part of the key
          a.csv  | code,name,Name~A,x,y  | name is given twice
          a.csv  | A,x,1                 | --columns
          a.csv  | ~                     | The file is empty
          a.csv  | code,name~~A,"x~B,y   | Line 3 is not valid CSV
          a.json | [~{"code": "A"}~]     | Line 1 starts a JSON document
          """)
  void aFileThatCannotBeReadGetsItsLineAndCause(String name, String lines, String message)
      throws IOException {
    assertThat(load(name, lines.replace('~', '\n')).exitsWith(1).err()).contains(message);
    assertThat(rows()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"a.XLSX, workbook", "a.csv.gz, archive", "dump.sql, SQL"})
  void aFileOfAnotherKindIsNamedForWhatItIs(String name, String kind) throws IOException {
    Path file = Files.write(folder.resolve(name), new byte[] {(byte) 0x8B, 0});

    for (String command : List.of("import", "export")) {
      assertThat(Run.on(server.contactPoint(), command, table(), file).exitsWith(2).err())
          .contains(kind);
    }
    assertThat(file).hasSize(2);
  }

  @Test
  void nothingIsImportedIfRejectedRowsWouldHaveNowhereToGo() throws IOException {
    Path nowhere = folder.resolve("missing").resolve("rejected.csv");

    Run run = load("items.csv", "code,unit_price\nA,1\nB,much\n", "--rejects=" + nowhere);

    assertThat(run.exitsWith(2).err()).contains("missing or read-only");
    assertThat(rows()).isEmpty();
  }

  @Test
  void anotherEncodingIsNamedAndNeverGuessed() throws IOException {
    Path file =
        Files.writeString(folder.resolve("old.csv"), "code,name\r\nA,x\r\nB,café\r\n", ISO_8859_1);

    assertThat(Run.on(server.contactPoint(), "import", table(), file).exitsWith(1).err())
        .contains("Line 3 is not UTF-8", "--encoding");
    Run.on(server.contactPoint(), "import", table(), file, "--encoding=windows-1252").succeeds();
    assertThat(rows()).containsExactly("A x null", "B café null");
  }

  private Run load(String name, String text, String... options) throws IOException {
    Path file = Files.writeString(folder.resolve(name), text);
    return Run.on(
        server.contactPoint(),
        Stream.concat(Stream.of("import", table(), file), Stream.of(options)).toArray());
  }

  private List<String> rows() {
    return server.session().execute("SELECT code, name, unit_price FROM " + table()).stream()
        .map(row -> row.getString(0) + " " + row.getString(1) + " " + row.getBigDecimal(2))
        .sorted()
        .toList();
  }

  private String table() {
    return server.keyspace() + ".item";
  }
}
