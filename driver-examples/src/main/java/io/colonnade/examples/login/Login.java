package io.colonnade.examples.login;

import io.colonnade.mapper.ColumnFamily;
import io.colonnade.mapper.Key;
import io.colonnade.mapper.TimeToLive;
import java.time.temporal.ChronoUnit;
import java.util.UUID;

/** A login. Only its token's hash is stored, so reading the table logs nobody in. */
@ColumnFamily
@TimeToLive(value = 30, unit = ChronoUnit.MINUTES)
record Login(@Key byte[] tokenHash, UUID account) {}
