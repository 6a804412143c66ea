package io.colonnade.it.harness;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.ArgumentsProvider;
import org.junit.jupiter.params.support.ParameterDeclarations;

/** Chooses the servers for {@link OnBothServers}. */
final class ServerProvider implements ArgumentsProvider {
  @Override
  public Stream<Arguments> provideArguments(
      ParameterDeclarations parameters, ExtensionContext context) {
    String only = System.getProperty("colonnade.server", "");
    Stream<Server.Kind> kinds =
        only.isEmpty()
            ? Arrays.stream(Server.Kind.values())
            : Stream.of(Server.Kind.valueOf(only.toUpperCase(Locale.ROOT)));
    return kinds
        .filter(kind -> canRun(kind, context))
        .map(kind -> Arguments.of(new Server(kind, context.getRequiredTestClass())));
  }

  private static boolean canRun(Server.Kind kind, ExtensionContext context) {
    if (kind == Server.Kind.CASSANDRA && !SharedServers.hasCassandra()) {
      System.err.println(
          context.getDisplayName() + " is skipped on Cassandra. " + SharedServers.NO_CASSANDRA);
      return false;
    }
    return true;
  }
}
