package io.colonnade.examples.login;

import io.colonnade.mapper.ColumnFamily;
import io.colonnade.mapper.Key;
import io.colonnade.mapper.Version;
import java.util.UUID;

/** Stands in for a unique index. With a version, a claim whose answer is lost is still settled. */
@ColumnFamily
record EmailClaim(@Key String email, UUID account, @Version long version) {}
