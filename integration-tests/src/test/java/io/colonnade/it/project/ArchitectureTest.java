package io.colonnade.it.project;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.colonnade.driver.Keyspace;
import io.colonnade.driver.Session;
import io.colonnade.driver.SessionBuilder;
import io.colonnade.mapper.Mapper;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages(
              "io.colonnade.protocol",
              "io.colonnade.node",
              "io.colonnade.driver",
              "io.colonnade.mapper",
              "io.colonnade.cli");

  private static final Set<String> API =
      Set.of(
          "io.colonnade.node",
          "io.colonnade.driver",
          "io.colonnade.driver.columns",
          "io.colonnade.driver.objects",
          "io.colonnade.mapper");

  /** Each may use only those before it. */
  private static final List<String> NODE_LAYERS =
      List.of(
          "env",
          "schema",
          "data",
          "storage",
          "messaging",
          "cluster",
          "replica",
          "coordinator",
          "repair",
          "cql",
          "auth",
          "transport",
          "admin");

  @Test
  void modulesUseOnlyThoseBelowThem() {
    forbid(
        "io.colonnade.protocol..",
        "io.colonnade.node..",
        "io.colonnade.driver..",
        "io.colonnade.mapper..");
    forbid(
        "io.colonnade.node..",
        "io.colonnade.driver..",
        "io.colonnade.mapper..",
        "io.colonnade.cli..");
    forbid(
        "io.colonnade.driver..",
        "io.colonnade.node..",
        "io.colonnade.mapper..",
        "io.colonnade.cli..");
    forbid("io.colonnade.mapper..", "io.colonnade.node..", "io.colonnade.cli..");
  }

  @Test
  void theProtocolHasNoSocketsAndNoThreads() {
    forbid(
        "io.colonnade.protocol..",
        "io.netty.channel..",
        "java.nio.channels..",
        "io.netty.util.concurrent..");
  }

  @Test
  void aRequestFlowsOneWayThroughTheNode() {
    for (int i = 0; i < NODE_LAYERS.size() - 1; i++) {
      forbid(layers(i, i + 1)[0], layers(i + 1, NODE_LAYERS.size()));
    }
  }

  @Test
  void packagesFormNoCyclesExceptThroughTheEntryPoints() {
    slices()
        .matching("io.colonnade.(**)")
        .should()
        .beFreeOfCycles()
        .ignoreDependency(
            belongToAnyOf(Session.class, SessionBuilder.class, Keyspace.class, Mapper.class),
            alwaysTrue())
        .check(CLASSES);
  }

  @Test
  void simulatedLayersReachTheMachineOnlyThroughTheSeams() {
    String[] simulated = layers(NODE_LAYERS.indexOf("messaging"), NODE_LAYERS.indexOf("cql"));
    noClasses()
        .that()
        .resideInAnyPackage(simulated)
        .should()
        .callMethod(System.class, "nanoTime")
        .orShould()
        .callMethod(System.class, "currentTimeMillis")
        .orShould()
        .callMethod(UUID.class, "randomUUID")
        .orShould()
        .dependOnClassesThat(
            belongToAnyOf(Thread.class, ThreadLocalRandom.class)
                .or(resideInAnyPackage("io.netty.channel..", "org.rocksdb..")))
        .check(CLASSES);
  }

  @Test
  void theApiShowsNoLibraryAndNoProtocolType() {
    List<JavaClass> api =
        CLASSES.stream()
            .filter(type -> API.contains(type.getPackageName()) && isVisible(type))
            .toList();
    assertThat(api).isNotEmpty();
    assertThat(
            api.stream()
                .flatMap(type -> type.getMembers().stream())
                .filter(ArchitectureTest::leaks)
                .map(JavaMember::getFullName))
        .isEmpty();
  }

  @Test
  void everyPackageIsNullMarked() {
    Stream<String> unmarked =
        CLASSES.stream()
            .map(JavaClass::getPackage)
            .distinct()
            .filter(each -> !each.isAnnotatedWith(NullMarked.class))
            .map(each -> each.getName());
    assertThat(unmarked).isEmpty();
  }

  private static boolean isVisible(JavaClass type) {
    return type.getModifiers().contains(JavaModifier.PUBLIC)
        && type.getEnclosingClass().map(ArchitectureTest::isVisible).orElse(true);
  }

  private static boolean leaks(JavaMember member) {
    boolean visible =
        member.getModifiers().contains(JavaModifier.PUBLIC)
            || member.getModifiers().contains(JavaModifier.PROTECTED);
    return visible
        && member.getAllInvolvedRawTypes().stream()
            .anyMatch(
                resideInAnyPackage(
                    "com.google..", "io.netty..", "org.rocksdb..", "io.colonnade.protocol.."));
  }

  private static String[] layers(int from, int to) {
    return NODE_LAYERS.subList(from, to).stream()
        .map(layer -> "io.colonnade.node.internal." + layer + "..")
        .toArray(String[]::new);
  }

  private static void forbid(String from, String... to) {
    noClasses()
        .that()
        .resideInAPackage(from)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(to)
        .check(CLASSES);
  }
}
