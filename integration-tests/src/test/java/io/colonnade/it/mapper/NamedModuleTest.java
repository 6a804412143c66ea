package io.colonnade.it.mapper;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.colonnade.it.harness.OnBothServers;
import io.colonnade.it.harness.Server;
import io.colonnade.mapper.Mapper;
import io.colonnade.mapper.MappingException;
import io.colonnade.mapper.Repository;
import io.colonnade.servers.Jvm;
import java.io.IOException;
import java.lang.module.Configuration;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;

/**
 * Maps classes from a named module that is compiled here, with one package opened, one exported and
 * one hidden.
 */
@OnBothServers
class NamedModuleTest {
  private static final String RECORD = "public record Note(@Key String id, String text) {}";
  private static final Map<String, String> SOURCES =
      Map.of(
          "opened/Note",
          "class Note { @Key private String id; private String text; }",
          "exported/Note",
          RECORD,
          "exported/Bean",
          """
          public class Bean {
            @Key private String id;
            private String text;
            public String getId() { return id; }
            public void setId(String id) { this.id = id; }
            public String getText() { return text; }
            public void setText(String text) { this.text = text; }
          }""",
          "hidden/Note",
          RECORD);

  @Parameter Server server;

  @Test
  void openedAndExportedClassesMapAndAHiddenOneSaysWhatToAdd(@TempDir Path folder)
      throws Exception {
    ClassLoader module = compile(folder);
    Mapper mapper = Shop.mapper(server);

    for (String name : List.of("opened.Note", "exported.Note", "exported.Bean")) {
      Class<?> type = module.loadClass(name);
      assertThat(type.getModule().getName()).isEqualTo("app");
      assertSurvivesARoundTrip(mapper.repository(type), name);
    }
    assertThatThrownBy(() -> mapper.repository(module.loadClass("hidden.Note")))
        .isInstanceOf(MappingException.class)
        .hasMessageContaining("Add 'opens hidden;' to module app");
  }

  private <T> void assertSurvivesARoundTrip(Repository<T> notes, String id) {
    Shop.cql(server, "INSERT INTO %s.note (id, text) VALUES (?, 'hello')", id);
    T read = notes.find(id).orElseThrow();
    notes.deleteByKey(id);

    notes.save(read);

    assertThat(Shop.cql(server, "SELECT text FROM %s.note WHERE id = ?", id).get(0).getString(0))
        .isEqualTo("hello");
  }

  private static ClassLoader compile(Path folder) throws IOException {
    Path classes = folder.resolve("classes");
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "-proc:none",
                "-d",
                classes.toString(),
                "--add-reads",
                "app=ALL-UNNAMED",
                "-cp",
                Jvm.classPath()));
    arguments.add(write(folder, "module-info", "module app { opens opened; exports exported; }"));
    for (Map.Entry<String, String> source : SOURCES.entrySet()) {
      String header =
          "package "
              + source.getKey().substring(0, source.getKey().indexOf('/'))
              + "; import io.colonnade.mapper.*; @ColumnFamily(\"note\") ";
      arguments.add(write(folder, source.getKey(), header + source.getValue()));
    }
    assertThat(
            ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(System.out, System.err, arguments.toArray(String[]::new)))
        .isZero();
    Configuration modules =
        ModuleLayer.boot()
            .configuration()
            .resolve(ModuleFinder.of(classes), ModuleFinder.of(), Set.of("app"));
    return ModuleLayer.boot()
        .defineModulesWithOneLoader(modules, Mapper.class.getClassLoader())
        .findLoader("app");
  }

  private static String write(Path folder, String name, String text) throws IOException {
    Path file = folder.resolve("source").resolve(name + ".java");
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text, UTF_8).toString();
  }
}
