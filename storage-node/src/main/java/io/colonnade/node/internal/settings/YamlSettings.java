package io.colonnade.node.internal.settings;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.scanner.ScannerException;

/**
 * Reads a YAML file as dotted names and their text. Values are kept as they were typed, so a rack
 * called {@code 010} or {@code no} is not turned into a number or a truth value.
 */
public final class YamlSettings {
  private static final int MAX_BYTES = 1 << 20;

  private final Path file;
  private final SettingNames names;
  private final YAMLParser parser;
  private final Map<String, Setting> found = new LinkedHashMap<>();

  private YamlSettings(Path file, SettingNames names, YAMLParser parser) {
    this.file = file;
    this.names = names;
    this.parser = parser;
  }

  public static List<Setting> read(Path file, SettingNames names) {
    if (!Files.isRegularFile(file)
        || !Files.isReadable(file)
        || file.toFile().length() > MAX_BYTES) {
      throw new IllegalArgumentException(file + " is not a readable file of at most 1 MiB.");
    }
    try (YAMLParser parser = new YAMLFactory().createParser(Files.readString(file))) {
      return new YamlSettings(file, names, parser).readDocument();
    } catch (CharacterCodingException e) {
      throw new IllegalArgumentException(file + " is not UTF-8 text. Save it as UTF-8.", e);
    } catch (IOException e) {
      throw notYaml(file, e);
    }
  }

  /** The parser's own message quotes the line, which may hold a password, so it is left out. */
  private static IllegalArgumentException notYaml(Path file, IOException failure) {
    if (failure.getCause() instanceof MarkedYAMLException marked) {
      // A missing colon or quote is noticed on a later line than the one where its token began.
      boolean inToken = marked instanceof ScannerException && marked.getContextMark() != null;
      int line = (inToken ? marked.getContextMark() : marked.getProblemMark()).getLine() + 1;
      return new IllegalArgumentException(
          "%s, line %d: this is not YAML: %s".formatted(file, line, marked.getProblem()));
    }
    return new IllegalArgumentException("Cannot read " + file + ": " + failure.getMessage());
  }

  private List<Setting> readDocument() throws IOException {
    JsonToken first = parser.nextToken();
    if (first == JsonToken.START_OBJECT) {
      readSection("");
    } else if (first != null && !parser.getText().isEmpty()) {
      throw mistake("expected lines of the form 'name: value'.");
    }
    if (parser.nextToken() != null) {
      throw mistake("the file must hold one YAML document.");
    }
    return List.copyOf(found.values());
  }

  private void readSection(String prefix) throws IOException {
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String name = prefix + parser.currentName();
      String origin = origin();
      JsonToken value = parser.nextToken();
      if (value == JsonToken.START_OBJECT && prefix.isEmpty()) {
        readSection(name + ".");
        if (!names.isSection(name)) {
          throw new IllegalArgumentException(
              "%s: %s takes a plain value.".formatted(origin, names.require(name, origin)));
        }
      } else if (!(names.isSection(name) && parser.getText().isEmpty())) {
        names.require(name, origin);
        String text = value == JsonToken.START_ARRAY ? readList(name) : readScalar(name);
        add(new Setting(name, text, origin, file.toAbsolutePath().resolveSibling("")));
      }
    }
  }

  private void add(Setting setting) {
    if (found.put(setting.name(), setting) != null) {
      throw setting.mistake(setting.name() + " is given twice.");
    }
  }

  private String readList(String name) throws IOException {
    if (!name.equals("seeds")) {
      throw mistake(name + " takes one value, not a list.");
    }
    List<String> items = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      items.add(readScalar(name));
    }
    return String.join(",", items);
  }

  private String readScalar(String name) throws IOException {
    if (!parser.currentToken().isScalarValue() || parser.isCurrentAlias()) {
      throw mistake(name + " takes a plain value. Quote one that begins with a symbol.");
    }
    return parser.currentToken() == JsonToken.VALUE_NULL ? "" : parser.getText();
  }

  private String origin() {
    return file + ", line " + parser.currentTokenLocation().getLineNr();
  }

  private IllegalArgumentException mistake(String problem) {
    return new IllegalArgumentException(origin() + ": " + problem);
  }
}
