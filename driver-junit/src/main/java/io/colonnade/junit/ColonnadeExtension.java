package io.colonnade.junit;

import java.lang.reflect.Field;
import java.util.Optional;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ExtensionContext.Store;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** What {@link ColonnadeTest} does. All its state is in JUnit's stores, which also close it. */
final class ColonnadeExtension
    implements ParameterResolver, BeforeEachCallback, ExecutionCondition {
  private static final Namespace NAMESPACE = Namespace.create(ColonnadeExtension.class);

  /** So that a constructor is given the same sandbox as the test that it is called for. */
  @Override
  public ExtensionContextScope getTestInstantiationExtensionContextScope(ExtensionContext root) {
    return ExtensionContextScope.TEST_METHOD;
  }

  @Override
  public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
    return runningServer(context).isPresent() && TestShape.asksForCluster(context)
        ? ConditionEvaluationResult.disabled(
            "It controls a LocalCluster, but " + ColonnadeTest.SERVER_PROPERTY + " is set")
        : ConditionEvaluationResult.enabled("It has a server");
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return Sandbox.TYPES.contains(parameter.getParameter().getType());
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    return sandbox(context).get(parameter.getParameter().getType());
  }

  @Override
  public void beforeEach(ExtensionContext context) throws IllegalAccessException {
    for (Object instance : context.getRequiredTestInstances().getAllInstances()) {
      for (Field field : TestShape.injectableFields(instance.getClass())) {
        field.setAccessible(true);
        if (field.get(instance) == null) {
          field.set(instance, sandbox(context).get(field.getType()));
          context.getStore(NAMESPACE).put(field, new Injected(instance, field));
        }
      }
    }
  }

  private static Sandbox sandbox(ExtensionContext context) {
    Store store = context.getStore(NAMESPACE);
    boolean alone = TestShape.asksForCluster(context);
    // Stored first, so that it is closed last, and also if the sandbox cannot be made.
    Server server =
        alone
            ? store.getOrComputeIfAbsent(
                Server.class, key -> Server.embedded(TestShape.nodes(context)), Server.class)
            : sharedServer(context);
    // A store also shows its parents' values, so the key tells a test's sandbox from its class's.
    return store.getOrComputeIfAbsent(
        context.getUniqueId(), id -> new Sandbox(server, alone), Sandbox.class);
  }

  private static Server sharedServer(ExtensionContext context) {
    Store wholeRun = context.getRoot().getStore(NAMESPACE);
    return runningServer(context)
        .map(point -> wholeRun.getOrComputeIfAbsent(point, Server::running, Server.class))
        .orElseGet(
            () ->
                wholeRun.getOrComputeIfAbsent(
                    TestShape.nodes(context), Server::embedded, Server.class));
  }

  private static Optional<String> runningServer(ExtensionContext context) {
    return context
        .getConfigurationParameter(ColonnadeTest.SERVER_PROPERTY)
        .filter(point -> !point.isBlank());
  }

  /** Empties a field after its test, in case the instance is used for another. */
  private static final class Injected extends Resource {
    private final Object instance;
    private final Field field;

    Injected(Object instance, Field field) {
      this.instance = instance;
      this.field = field;
    }

    @Override
    public void close() {
      try {
        field.set(instance, null);
      } catch (IllegalAccessException e) {
        throw new LinkageError("The field was set before", e);
      }
    }
  }
}
