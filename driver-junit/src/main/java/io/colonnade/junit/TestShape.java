package io.colonnade.junit;

import static org.junit.platform.commons.support.HierarchyTraversalMode.TOP_DOWN;

import io.colonnade.node.LocalCluster;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.ReflectionSupport;

/** What a test's annotations, fields and parameters ask for. */
final class TestShape {
  private TestShape() {}

  static int nodes(ExtensionContext context) {
    return classes(context)
        .flatMap(type -> AnnotationSupport.findAnnotation(type, ColonnadeTest.class).stream())
        .findFirst()
        .orElseThrow()
        .nodes();
  }

  /** It must be known before the first session is made, whichever of the two is asked for first. */
  static boolean asksForCluster(ExtensionContext context) {
    return context
        .getTestMethod()
        .map(test -> takesCluster(test) || classes(context).anyMatch(TestShape::asksForCluster))
        .orElse(false);
  }

  private static boolean asksForCluster(Class<?> type) {
    return injectableFields(type).stream().anyMatch(field -> field.getType() == LocalCluster.class)
        || Stream.of(type.getDeclaredConstructors()).anyMatch(TestShape::takesCluster)
        || Stream.of(BeforeEach.class, AfterEach.class)
            .flatMap(step -> AnnotationSupport.findAnnotatedMethods(type, step, TOP_DOWN).stream())
            .anyMatch(TestShape::takesCluster);
  }

  static List<Field> injectableFields(Class<?> type) {
    return ReflectionSupport.findFields(
        type,
        field ->
            Sandbox.TYPES.contains(field.getType())
                && (field.getModifiers() & (Modifier.STATIC | Modifier.FINAL)) == 0,
        TOP_DOWN);
  }

  private static boolean takesCluster(Executable code) {
    return List.of(code.getParameterTypes()).contains(LocalCluster.class);
  }

  /** The test's class, and then those that it is nested in. */
  private static Stream<Class<?>> classes(ExtensionContext context) {
    return Stream.concat(
        context.getTestClass().stream(), context.getParent().stream().flatMap(TestShape::classes));
  }
}
