package io.colonnade.driver.internal.cql;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UsingClauseTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      INSERT INTO t (k) VALUES (1);                 | INSERT INTO t (k) VALUES (1) USING TTL 5 ;
      INSERT INTO t (k) VALUES (1) -- note          | INSERT INTO t (k) VALUES (1) USING TTL 5 -- note
      INSERT INTO t (ttl) VALUES (1) IF NOT EXISTS  | INSERT INTO t (ttl) VALUES (1) IF NOT EXISTS USING TTL 5
      INSERT INTO t JSON '{}' USING TIMESTAMP 1     | INSERT INTO t JSON '{}' USING TIMESTAMP 1 AND TTL 5
      INSERT INTO t (k) VALUES (1) using ttl 9      | INSERT INTO t (k) VALUES (1) using ttl 9
      UPDATE t SET v = 'set' WHERE k = 1            | UPDATE t USING TTL 5 SET v = 'set' WHERE k = 1
      DELETE FROM t WHERE k = 1                     | DELETE FROM t WHERE k = 1
      SELECT * FROM t                               | SELECT * FROM t
      """)
  void addsATtlToWritesThatHaveNone(String cql, String expected) {
    assertThat(UsingClause.TTL.addLiteral(cql, 5)).isEqualToNormalizingWhitespace(expected);
  }

  @Test
  void tellsWhereTheAddedMarkersStandInABatch() {
    UsingClause.Rewrite rewrite =
        UsingClause.TIMESTAMP.addMarker(
            "BEGIN BATCH INSERT INTO t (k, v) VALUES (?, ?) DELETE FROM t WHERE k = :k; UPDATE t SET v = ? WHERE k = ? APPLY BATCH");

    assertThat(rewrite.markers()).containsExactly(2, 3, 5);
    assertThat(rewrite.cql()).contains("FROM t USING TIMESTAMP :colonnade_timestamp");
  }
}
