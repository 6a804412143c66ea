package io.colonnade.driver;

/** Overrides what the driver works out from a statement: whether running it twice does no harm. */
public enum Idempotence implements Option {
  /** The request may be sent again after a failure that leaves its outcome unknown. */
  IDEMPOTENT,
  /** The request is sent again only when it is known not to have been applied. */
  NOT_IDEMPOTENT
}
