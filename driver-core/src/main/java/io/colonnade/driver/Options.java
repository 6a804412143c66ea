package io.colonnade.driver;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * An immutable set of options, at most one of each kind. An accessor gives null for one that is not
 * set.
 */
public record Options(
    @Nullable ConsistencyLevel consistency,
    @Nullable SerialConsistency serialConsistency,
    @Nullable RequestTimeout timeout,
    @Nullable Ttl ttl,
    @Nullable WriteTimestamp timestamp,
    @Nullable PageSize pageSize,
    @Nullable Tracing tracing,
    @Nullable Idempotence idempotence)
    implements Option {

  /** Sets nothing. */
  public static final Options NONE = new Options(null, null, null, null, null, null, null, null);

  /** The given options; of two of one kind, the later wins. */
  public static Options of(Option... options) {
    return NONE.with(options);
  }

  /** These options, overridden by the given ones in order. */
  public Options with(Option... options) {
    Options result = this;
    for (Option option : options) {
      result = result.with(option);
    }
    return result;
  }

  /** These options, overridden by the given one, which may itself be a set of options. */
  public Options with(Option option) {
    if (requireNonNull(option, "option") instanceof Options other) {
      return overriddenBy(other);
    }
    return new Options(
        option instanceof ConsistencyLevel given ? given : consistency,
        option instanceof SerialConsistency given ? given : serialConsistency,
        option instanceof RequestTimeout given ? given : timeout,
        option instanceof Ttl given ? given : ttl,
        option instanceof WriteTimestamp given ? given : timestamp,
        option instanceof PageSize given ? given : pageSize,
        option instanceof Tracing given ? given : tracing,
        option instanceof Idempotence given ? given : idempotence);
  }

  private Options overriddenBy(Options other) {
    return new Options(
        other.consistency != null ? other.consistency : consistency,
        other.serialConsistency != null ? other.serialConsistency : serialConsistency,
        other.timeout != null ? other.timeout : timeout,
        other.ttl != null ? other.ttl : ttl,
        other.timestamp != null ? other.timestamp : timestamp,
        other.pageSize != null ? other.pageSize : pageSize,
        other.tracing != null ? other.tracing : tracing,
        other.idempotence != null ? other.idempotence : idempotence);
  }
}
