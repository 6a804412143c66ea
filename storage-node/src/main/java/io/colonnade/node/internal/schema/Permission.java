package io.colonnade.node.internal.schema;

/** What a role may be allowed to do with a {@link Resource}. Stored by position. */
public enum Permission {
  CREATE,
  ALTER,
  DROP,
  SELECT,
  /** Insert, update, delete and truncate. */
  MODIFY,
  /** Grant and revoke. */
  AUTHORIZE,
  /** List roles and their permissions. */
  DESCRIBE
}
