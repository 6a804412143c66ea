package io.colonnade.cli.shell;

import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.cli.shell.StatementSplitter.Piece;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class StatementSplitterTest {
  private final StatementSplitter splitter = new StatementSplitter();

  @Test
  void semicolonsInQuotesAndCommentsEndNothing() {
    List<Piece> pieces =
        feed(
            """
            -- it's a comment;
            SELECT "a;b", 'it''s; -- no', $$';$$ /* ; */ FROM t;; USE k; // done;
            INSERT 'two;
              lines';
            """);

    assertThat(pieces)
        .containsExactly(
            new Piece("SELECT \"a;b\", 'it''s; -- no', $$';$$   FROM t", 2),
            new Piece("USE k", 2),
            new Piece("INSERT 'two;\n  lines'", 3));
    assertThat(splitter.isIdle()).isTrue();
  }

  @Test
  void aBatchIsOneStatement() {
    assertThat(feed("begin batch insert 'apply batch';\ninsert 2;")).isEmpty();
    assertThat(feed("apply\nbatch; select 1;")).extracting(Piece::line).containsExactly(1, 4);
  }

  @Test
  void theShellsOwnCommandsNeedNoSemicolon() {
    assertThat(feed("consistency one\nselect\npaging from t"))
        .containsExactly(new Piece("consistency one", 1));
    assertThat(splitter.finish()).containsExactly(new Piece("select\npaging from t", 2));
  }

  @Test
  void knowsWhereAnUnclosedQuoteBegan() {
    feed("use k;\nselect 'x;\nmore;");

    assertThat(splitter.isUnclosed()).isTrue();
    assertThat(splitter.pendingLine()).isEqualTo(2);
  }

  private List<Piece> feed(String text) {
    List<Piece> pieces = new ArrayList<>();
    text.lines().forEach(line -> pieces.addAll(splitter.feed(line)));
    return pieces;
  }
}
