package io.colonnade.it.harness;

import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ArgumentsSource;

/**
 * Runs a test class twice: on three Colonnade nodes, and on Apache Cassandra. Each run gets a
 * {@link Server} with a keyspace of its own, which is dropped afterwards.
 *
 * <pre>{@code
 * @OnBothServers
 * class NotesTest {
 *   @Parameter Server server;
 *
 *   @BeforeParameterizedClassInvocation
 *   static void createTables(Server server) { ... }
 * }
 * }</pre>
 *
 * <p>{@code -Dcolonnade.server=node} or {@code =cassandra} picks one of the two. The servers are
 * {@linkplain SharedServers shared}, so a test that stops nodes must start its own.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@Inherited
@ParameterizedClass(name = "on {0}", allowZeroInvocations = true)
@ArgumentsSource(ServerProvider.class)
public @interface OnBothServers {}
