package io.colonnade.examples.login;

import io.colonnade.driver.ConsistencyLevel;
import io.colonnade.mapper.ColumnFamily;
import io.colonnade.mapper.Consistency;
import io.colonnade.mapper.Key;
import io.colonnade.mapper.Version;
import java.util.UUID;

/** Read at a quorum, as from a SQL primary, so that a changed password counts at once. */
@ColumnFamily
@Consistency(read = ConsistencyLevel.QUORUM, write = ConsistencyLevel.QUORUM)
record Account(@Key UUID id, String email, Password password, long logins, @Version long version) {
  Account withOneMoreLogin() {
    return new Account(id, email, password, logins + 1, version);
  }
}
