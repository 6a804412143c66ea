package io.colonnade.driver;

/** What a failed request did to the data. */
public enum Outcome {
  /** Nothing was changed. Every failed read has this outcome. */
  NOT_APPLIED,
  /** The write may have reached some replicas, and may yet become visible. */
  MAY_HAVE_BEEN_APPLIED
}
