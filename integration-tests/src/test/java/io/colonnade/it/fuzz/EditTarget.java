package io.colonnade.it.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.colonnade.node.internal.cql.parse.CqlLexer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;

/**
 * {@link StatementTarget} on known statements whose names and constants are swapped for others.
 * Changed bytes seldom parse, while these edits nearly always do, and so reach what lies deeper.
 */
public final class EditTarget {
  private static final List<String> WORDS =
      List.of(
          """
          k c d s n dec big ts du b l st m u tp v ip id dt tm u.x l[0] m['a'] st[..1] token(k) null
          0 1 -1 127 2147483647 -2147483648 9223372036854775807 -9223372036854775808 630720001
          99999999999999999999999 0.0 1e308 1e-400 1e9999 1e-9999 1e99999 1e2147483647 NaN -Infinity true
          '' 'é' '2024-02-30' '+999999999-12-31' '-5877641-06-23' '23:59:59.999999999' '24:00:00'
          '1e999999999' 'null' '{}' '[null]' '"\\ud800"' '::' 0x 0xff 0x0000000000000000 0s -1ns
          2147483647mo -2147483647d 9223372036854775807ns P1Y [] {} [null] {null:1} (null,null)
          {x:null} [[1]] [1,2] {'':0} 00000000-0000-1000-8000-000000000000 now() uuid()
          (n/0) (dec%0) (big*big) (dec+1e-9999) (ts-du) (dt+du) (l+l) (d+d) (-big) (int)null
          blob_as_int(0x) blob_as_decimal(0x7fffffff01) blob_as_decimal(0x8000000001)
          blob_as_timestamp(0x7fffffffffffffff) blob_as_time(0xffffffffffffffff) blob_as_varint(0x)
          blob_as_date(0xffffffff) blob_as_uuid(0x) blob_as_inet(0x) blob_as_boolean(0x)
          abs exp log log10 round floor min max sum avg count ttl writetime maxwritetime to_json
          from_json to_date to_timestamp to_unix_timestamp min_timeuuid max_timeuuid map_values
          collection_count collection_min collection_avg mask_default mask_hash mask_outer
          mask_replace similarity_euclidean text_as_blob tinyint bigint float double decimal varint
          date time ascii"""
              .split("\\s+"));

  private static List<byte[]> statements;

  private EditTarget() {}

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    if (statements == null) {
      statements = Target.STATEMENTS.knownInputs();
    }
    if (input.length == 0) {
      return;
    }
    String cql = edit(new String(pick(statements, input[0]), UTF_8), input);
    try {
      StatementTarget.fuzzerTestOneInput(cql.getBytes(UTF_8));
    } catch (RuntimeException found) {
      throw new AssertionError(cql, found);
    }
  }

  public static void fuzzerTearDown() {
    StatementTarget.fuzzerTearDown();
  }

  private static String edit(String cql, byte[] edits) {
    List<String> words = new ArrayList<>();
    List<Integer> editable = new ArrayList<>();
    for (Token token : new CqlLexer(CharStreams.fromString(cql)).getAllTokens()) {
      if (CqlLexer.VOCABULARY.getLiteralName(token.getType()) == null) {
        editable.add(words.size());
      }
      words.add(token.getText());
    }
    for (int i = 1; i + 1 < edits.length && !editable.isEmpty(); i += 2) {
      words.set(pick(editable, edits[i]), pick(WORDS, edits[i + 1]));
    }
    return String.join(" ", words);
  }

  private static <T> T pick(List<T> choices, byte choice) {
    return choices.get((choice & 0xFF) % choices.size());
  }
}
