package io.colonnade.driver;

/** Whether the server records what it does for a request. See {@link Session#trace}. */
public enum Tracing implements Option {
  /** Record a trace. */
  ON,
  /** Record none, which is the default. */
  OFF
}
