package io.colonnade.cli.shell;

import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import org.jline.reader.impl.DefaultParser;

/** Tells the line editor where CQL's words end, and that Enter goes on until a statement does. */
final class CqlLineParser extends DefaultParser {
  CqlLineParser() {
    setEscapeChars(new char[0]);
    setQuoteChars(new char[0]);
  }

  @Override
  public ParsedLine parse(String line, int cursor, ParseContext context) {
    if (context == ParseContext.ACCEPT_LINE) {
      StatementSplitter splitter = new StatementSplitter();
      line.lines().forEach(splitter::feed);
      if (!splitter.isIdle()) {
        throw new EOFError(-1, cursor, "The statement has not ended", ";");
      }
    }
    return super.parse(line, cursor, context);
  }

  @Override
  public boolean isDelimiterChar(CharSequence buffer, int position) {
    return super.isDelimiterChar(buffer, position) || "(),=;".indexOf(buffer.charAt(position)) >= 0;
  }
}
