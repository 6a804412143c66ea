package io.colonnade.cli.transfer;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.colonnade.cli.common.CommandFailure;
import io.colonnade.cli.value.BadValueException;
import io.colonnade.cli.value.JsonValues;
import io.colonnade.cli.value.ValueParser;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Reads one JSON object from each line. A column that an object leaves out is left as it is. */
final class JsonLinesSource implements RowSource {
  private final BufferedReader lines;
  private final Target target;
  private final ColumnNames names;
  private final JsonValues values;
  private final JsonValues keys;
  private long lineNumber;
  private boolean started;

  JsonLinesSource(BufferedReader lines, Target target, ColumnNames names, ValueParser parser) {
    this.lines = lines;
    this.target = target;
    this.names = names;
    this.values = new JsonValues(parser);
    this.keys = new JsonValues(parser.forKeys());
  }

  @Override
  public @Nullable Entry next() throws IOException {
    for (String text = lines.readLine(); text != null; text = lines.readLine()) {
      lineNumber++;
      if (!text.isBlank()) {
        if (!started && (text.strip().startsWith("[") || text.strip().equals("{"))) {
          throw new CommandFailure(
              "Line %s starts a JSON document, but JSON Lines has one whole object on each line. Convert the file, such as with: jq -c '.[]'"
                  .formatted(lineNumber));
        }
        started = true;
        return new Line(lineNumber, text);
      }
    }
    return null;
  }

  @Override
  public String preamble() {
    return "";
  }

  private byte[] @Nullable [] row(JsonParser json) throws IOException {
    if (json.currentToken() != JsonToken.START_OBJECT) {
      throw new BadValueException("the line is not a JSON object");
    }
    byte[] @Nullable [] row = target.newRow();
    BitSet seen = new BitSet();
    while (json.nextToken() != JsonToken.END_OBJECT) {
      int column = names.find(json.currentName());
      if (column == ColumnNames.UNKNOWN) {
        throw new BadValueException(names.unknown(json.currentName()));
      }
      json.nextToken();
      if (column == ColumnNames.SKIPPED) {
        json.skipChildren();
      } else if (seen.get(column)) {
        throw new BadValueException(names.name(column) + " is given twice");
      } else {
        seen.set(column);
        row[column] = value(json, column);
      }
    }
    return row;
  }

  private byte @Nullable [] value(JsonParser json, int column) throws IOException {
    try {
      return (target.isKey(column) ? keys : values).read(json, target.type(column));
    } catch (BadValueException e) {
      throw new BadValueException(names.name(column) + ": " + e.getMessage());
    }
  }

  private final class Line implements Entry {
    private final long number;
    private final String text;

    Line(long number, String text) {
      this.number = number;
      this.text = text;
    }

    @Override
    public long line() {
      return number;
    }

    @Override
    public byte[] @Nullable [] values() {
      return JsonValues.readWhole(text, JsonLinesSource.this::row);
    }

    @Override
    public String text() {
      return text + "\n";
    }
  }
}
