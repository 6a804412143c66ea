package io.colonnade.mapper.internal.schema;

import io.colonnade.driver.AuthException;
import io.colonnade.driver.ColonnadeException;
import io.colonnade.driver.KeyspaceSchema;
import io.colonnade.driver.Replication;
import io.colonnade.driver.Session;
import io.colonnade.mapper.MappingException;
import io.colonnade.mapper.internal.model.Entity;
import io.colonnade.protocol.types.CqlType;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Checks keyspaces against entities and, if allowed, adds what they lack. It never drops or changes
 * anything.
 */
public final class Schemas {
  /**
   * How often to look again. Another process that is adding the same things can make a statement
   * fail, or can create a table first and with fewer columns.
   */
  private static final int MAX_ROUNDS = 5;

  private static final Logger LOG = LoggerFactory.getLogger(Schemas.class);

  private final Session session;
  private final boolean mayAdd;
  private final @Nullable Replication replication;

  /**
   * Manages the schema through a session.
   *
   * @param mayAdd whether to add tables, types and columns
   * @param replication that of keyspaces to create, or null to create none
   */
  public Schemas(Session session, boolean mayAdd, @Nullable Replication replication) {
    this.session = session;
    this.mayAdd = mayAdd;
    this.replication = replication;
  }

  /** Creates the keyspace, if it is missing and that is allowed. */
  public void createKeyspace(String name) {
    if (replication != null && !session.keyspace(name).exists()) {
      session.keyspace(name).createIfAbsent(replication);
    }
  }

  /** Makes sure that the entity's table fits it, and returns the types of its columns by name. */
  public Map<String, CqlType> require(Entity entity) {
    createKeyspace(entity.keyspace());
    ColonnadeException failure = null;
    for (int round = 0; ; round++) {
      SchemaPlan plan =
          new SchemaPlan(
              entity, session.schema(entity.keyspace()).orElseThrow(() -> noKeyspace(entity)));
      if (!mayAdd || round == MAX_ROUNDS) {
        if (failure != null && !plan.steps().isEmpty()) {
          throw failure;
        }
        plan.steps().forEach(step -> plan.conflicts().add(step.subject(), describe(step)));
      }
      plan.conflicts().throwIfAny(entity.struct().javaType());
      if (plan.steps().isEmpty()) {
        if (mayAdd) {
          awaitOthersChanges(entity);
        }
        return plan.columnTypes();
      }
      failure = apply(plan);
    }
  }

  /**
   * Cassandra lists a new table or column a moment before it can be used, and its other nodes learn
   * of it later still. A schema statement that changes nothing waits behind those of other
   * processes, and then for the nodes to agree.
   */
  private void awaitOthersChanges(Entity entity) {
    try {
      session.execute(TableDefinition.of(entity).createCql());
    } catch (ColonnadeException e) {
      // The table is there, so a role that may not create it, or a busy cluster, is no reason to
      // fail.
      LOG.debug("Could not wait for changes to {}", entity.tableCql(), e);
    }
  }

  private @Nullable ColonnadeException apply(SchemaPlan plan) {
    try {
      plan.steps().forEach(step -> session.execute(step.cql()));
      return null;
    } catch (AuthException e) {
      throw e;
    } catch (ColonnadeException e) {
      return e;
    }
  }

  private static String describe(SchemaPlan.Step step) {
    return "%s does not exist.\nBuild the mapper with createSchema or extendSchema, or run: %s;"
        .formatted(step.missing(), step.cql());
  }

  private static MappingException noKeyspace(Entity entity) {
    return new MappingException(
        "Cannot map %s: keyspace %s does not exist.\nCreate it, or build the mapper with createSchema."
            .formatted(entity.name(), entity.keyspace()));
  }

  /** A script that creates the entities' types and tables in empty keyspaces. */
  public static String script(List<Entity> entities) {
    Set<String> statements = new LinkedHashSet<>();
    for (Entity entity : entities) {
      SchemaPlan plan =
          new SchemaPlan(
              entity, new KeyspaceSchema(entity.keyspace(), Map.of(), Map.of(), Map.of()));
      plan.conflicts().throwIfAny(entity.struct().javaType());
      plan.steps().forEach(step -> statements.add(step.cql() + ";\n"));
    }
    return String.join("\n", statements);
  }
}
