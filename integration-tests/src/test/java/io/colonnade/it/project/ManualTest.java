package io.colonnade.it.project;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Keeps the manual's code compiling and its links alive. */
class ManualTest {
  private static final Path ROOT = Path.of("..");
  private static final Pattern JAVA_BLOCK = Pattern.compile("(?ms)^ *```java\\R(.*?)^ *```$");
  private static final Pattern LOCAL_LINK = Pattern.compile("]\\((?!https?:)([^)\\s]+)\\)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)$");

  private static final List<String> SOURCES =
      list(ROOT)
          .map(module -> module.resolve("src"))
          .filter(Files::isDirectory)
          .flatMap(ManualTest::walk)
          .filter(file -> file.toString().endsWith(".java"))
          .map(file -> squeezed(read(file)))
          .toList();

  static Stream<Path> pages() {
    return Stream.concat(list(ROOT), list(ROOT.resolve("docs")))
        .filter(file -> file.toString().endsWith(".md"));
  }

  @ParameterizedTest
  @MethodSource("pages")
  void eachJavaBlockIsAnExcerptOfCompiledCode(Path page) {
    assertThat(matches(JAVA_BLOCK, read(page)).filter(block -> !isExcerpt(block))).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("pages")
  void eachLinkLeadsToAFileOrAHeading(Path page) {
    assertThat(matches(LOCAL_LINK, read(page)).filter(link -> !resolves(page, link))).isEmpty();
  }

  @Test
  void theReadmeListsEveryPage() {
    assertThat(matches(LOCAL_LINK, read(ROOT.resolve("README.md"))))
        .containsAll(
            list(ROOT.resolve("docs"))
                .map(page -> "docs/" + page.getFileName())
                .filter(link -> link.endsWith(".md"))
                .toList());
  }

  @Test
  void madeUpCodeAndDeadLinksAreNoticed() {
    Path readme = ROOT.resolve("README.md");

    assertThat(matches(JAVA_BLOCK, read(readme))).isNotEmpty();
    assertThat(isExcerpt("items.sav" + "eTwice(item);")).isFalse();
    assertThat(resolves(readme, "docs/absent.md")).isFalse();
    assertThat(resolves(readme, "#absent")).isFalse();
  }

  private static boolean isExcerpt(String block) {
    String code = squeezed(block);
    return SOURCES.stream().anyMatch(source -> source.contains(code));
  }

  private static boolean resolves(Path page, String link) {
    List<String> parts = Splitter.on('#').limit(2).splitToList(link);
    Path target = parts.get(0).isEmpty() ? page : page.resolveSibling(parts.get(0));
    return Files.exists(target)
        && (parts.size() == 1
            || matches(HEADING, read(target))
                .map(ManualTest::anchor)
                .anyMatch(parts.get(1)::equals));
  }

  private static String anchor(String heading) {
    return heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-');
  }

  private static String squeezed(String code) {
    return CharMatcher.whitespace().removeFrom(code);
  }

  private static Stream<String> matches(Pattern pattern, String text) {
    return pattern.matcher(text).results().map(match -> match.group(1));
  }

  private static Stream<Path> list(Path folder) {
    return walk(folder, 1).skip(1);
  }

  private static Stream<Path> walk(Path folder) {
    return walk(folder, Integer.MAX_VALUE);
  }

  private static Stream<Path> walk(Path folder, int depth) {
    try (Stream<Path> files = Files.walk(folder, depth)) {
      return files.toList().stream();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
