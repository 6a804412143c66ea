package io.colonnade.driver;

import static java.util.Objects.requireNonNull;

import io.colonnade.driver.columns.DynamicFamily;
import io.colonnade.driver.columns.DynamicSuperFamily;
import io.colonnade.driver.objects.ObjectStore;
import io.colonnade.protocol.Identifiers;

/**
 * A handle on a keyspace, and the way to the column families and object stores in it. Making a
 * handle sends no request. All names are exact, and so case-sensitive.
 *
 * @param session the session or view whose options the handles start from
 */
public record Keyspace(Session session, String name) {
  /** The same as {@link Session#keyspace}. */
  public Keyspace {
    requireNonNull(session, "session");
    requireNonNull(name, "name");
  }

  /** Creates the keyspace. One that exists is left as it is, whatever its replication. */
  public Keyspace createIfAbsent(Replication replication) {
    session.execute(
        "CREATE KEYSPACE IF NOT EXISTS "
            + Identifiers.quote(name)
            + " WITH replication = "
            + replication.toCql());
    return this;
  }

  /** Whether the cluster has this keyspace. */
  public boolean exists() {
    return session.keyspaceNames().contains(name);
  }

  /** Removes the keyspace and all its data, if it exists. */
  public void drop() {
    session.execute("DROP KEYSPACE IF EXISTS " + Identifiers.quote(name));
  }

  /** A column family whose rows may each have different columns. */
  public <K, N, V> DynamicFamily<K, N, V> family(
      String family, Class<K> keyType, Class<N> nameType, Class<V> valueType) {
    return DynamicFamily.of(this, family, keyType, nameType, valueType);
  }

  /** A column family whose rows hold super columns, each with columns of its own. */
  public <K, S, N, V> DynamicSuperFamily<K, S, N, V> superFamily(
      String family,
      Class<K> keyType,
      Class<S> superNameType,
      Class<N> nameType,
      Class<V> valueType) {
    return DynamicSuperFamily.of(this, family, keyType, superNameType, nameType, valueType);
  }

  /** A store for objects of any size, such as images. */
  public ObjectStore objectStore(String store) {
    return ObjectStore.of(this, store);
  }

  /** The CQL name of a table in this keyspace, quoted so that any name is safe in a statement. */
  public String qualify(String table) {
    return Identifiers.quote(name) + "." + Identifiers.quote(table);
  }

  @Override
  public String toString() {
    return name;
  }
}
