package io.colonnade.node.internal.cql.modify;

import static io.colonnade.protocol.error.CqlException.invalid;
import static io.colonnade.protocol.types.NativeType.BIGINT;
import static io.colonnade.protocol.types.NativeType.INT;

import io.colonnade.node.internal.cql.parse.CqlParser.IntegerContext;
import io.colonnade.node.internal.cql.parse.CqlParser.UsingContext;
import io.colonnade.node.internal.cql.parse.CqlParser.UsingItemContext;
import io.colonnade.node.internal.cql.term.Inputs;
import io.colonnade.node.internal.cql.term.Receiver;
import io.colonnade.node.internal.cql.term.Term;
import io.colonnade.node.internal.cql.value.Values;
import io.colonnade.protocol.message.QueryOptions;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** A USING clause. */
record Attributes(@Nullable Term timestampTerm, @Nullable Term ttlTerm, int defaultTtl) {
  static final Receiver TIMESTAMP_PLACE = new Receiver("[timestamp]", BIGINT);

  private static final Receiver TTL_PLACE = new Receiver("[ttl]", INT);
  private static final int MAX_TTL_SECONDS = 20 * 365 * 24 * 60 * 60;

  /** Of an item that is given twice, the last counts. */
  static Attributes of(
      @Nullable UsingContext using,
      BiFunction<IntegerContext, Receiver, Term> compile,
      int defaultTtl) {
    Term timestamp = null;
    Term ttl = null;
    for (UsingItemContext item : using == null ? List.<UsingItemContext>of() : using.usingItem()) {
      if (item.TTL() == null) {
        timestamp = compile.apply(item.integer(), TIMESTAMP_PLACE);
      } else {
        ttl = compile.apply(item.integer(), TTL_PLACE);
      }
    }
    return new Attributes(timestamp, ttl, defaultTtl);
  }

  long timestamp(Inputs inputs, long fallback) {
    byte[] value = timestampTerm == null ? QueryOptions.UNSET : timestampTerm.evaluate(inputs);
    if (value == QueryOptions.UNSET) {
      return fallback;
    }
    if (value == null || value.length == 0 || Values.asLong(value) == Long.MIN_VALUE) {
      throw invalid("A timestamp must be a number above " + Long.MIN_VALUE);
    }
    return Values.asLong(value);
  }

  /** Null means no expiry, whatever the table's default. */
  int ttl(Inputs inputs) {
    byte[] value = ttlTerm == null ? QueryOptions.UNSET : ttlTerm.evaluate(inputs);
    if (value == QueryOptions.UNSET) {
      return defaultTtl;
    }
    int ttl = value == null || value.length == 0 ? 0 : Values.asInt(value);
    if (ttl < 0 || ttl > MAX_TTL_SECONDS) {
      throw invalid(
          "A TTL must be from 0 to " + MAX_TTL_SECONDS + " seconds (20 years), not " + ttl);
    }
    return ttl;
  }
}
