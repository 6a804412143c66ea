package io.colonnade.cli.common;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;

/** Text from a file, which stops with the line's number at bad bytes or at an endless line. */
public final class CheckedReader extends Reader {
  public static final int MAX_LINE_CHARS = 64 * 1024 * 1024;

  /** Half of a surrogate pair, and so nothing that valid bytes can decode to on its own. */
  private static final char UNDECODABLE = (char) 0xDFFF;

  private static final char BYTE_ORDER_MARK = (char) 0xFEFF;

  private final Reader decoded;
  private final Charset charset;
  private long line = 1;
  private int lineLength;
  private char previous;

  private CheckedReader(InputStream in, Charset charset) {
    this.charset = charset;
    this.decoded =
        new InputStreamReader(
            in,
            charset
                .newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .replaceWith(String.valueOf(UNDECODABLE)));
  }

  /** The text after its byte order mark, if it has one. */
  public static BufferedReader open(InputStream in, Charset charset) throws IOException {
    return skipMark(new BufferedReader(new CheckedReader(in, charset)));
  }

  static BufferedReader skipMark(BufferedReader text) throws IOException {
    text.mark(1);
    if (text.read() != BYTE_ORDER_MARK) {
      text.reset();
    }
    return text;
  }

  @Override
  public int read(char[] into, int offset, int length) throws IOException {
    int count = decoded.read(into, offset, length);
    for (int i = offset; i < offset + count; i++) {
      check(into[i]);
    }
    return count;
  }

  private void check(char c) {
    if (c == UNDECODABLE && !Character.isHighSurrogate(previous)) {
      throw new CommandFailure(
          "Line %s is not %s text. Save the file as UTF-8, or name its encoding with --encoding, such as windows-1252, Shift_JIS or UTF-16."
              .formatted(line, charset));
    }
    if (c == '\r' || c == '\n') {
      line += c == '\n' && previous == '\r' ? 0 : 1;
      lineLength = 0;
    } else if (++lineLength > MAX_LINE_CHARS) {
      throw new CommandFailure(
          "Line %s has more than %s characters.".formatted(line, MAX_LINE_CHARS));
    }
    previous = c;
  }

  @Override
  public void close() throws IOException {
    decoded.close();
  }
}
