package io.colonnade.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Gives each test of a class a fresh keyspace on an embedded cluster. Ask for what you need, as a
 * parameter or as an instance field that is left null:
 *
 * <ul>
 *   <li>a {@code Session}, whose default keyspace it is;
 *   <li>a {@code Mapper}, which creates tables in it;
 *   <li>the {@code Keyspace}, for column families and object stores;
 *   <li>the {@code LocalCluster}, to stop nodes, cut links or advance the clock.
 * </ul>
 *
 * <p>Tests share one cluster for the whole run. A test that asks for the {@code LocalCluster} gets
 * one to itself, so that all of them can run in parallel and none has to undo its faults.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@Documented
@Inherited
@ExtendWith(ColonnadeExtension.class)
public @interface ColonnadeTest {
  /**
   * The system property or JUnit configuration parameter that points the tests at a running
   * cluster, such as Apache Cassandra: a {@code host:port} or a {@code colonnade://} URI. Tests
   * that ask for the {@code LocalCluster} are then skipped.
   */
  String SERVER_PROPERTY = "colonnade.test.server";

  /** The size of the embedded cluster. Keyspaces keep a copy on each node, up to three. */
  int nodes() default 3;
}
