package io.colonnade.node.internal.admin;

import java.util.function.LongSupplier;

/**
 * A number that is both exported as a metric and shown on the status page.
 *
 * @param name the metric's name, without the {@code colonnade_} before it
 * @param onlyRises whether it is a count since the node started, rather than a level
 * @param value safe to call from any thread, and never waits
 */
record Reading(String name, String label, boolean onlyRises, LongSupplier value) {
  static Reading count(String name, String label, LongSupplier value) {
    return new Reading(name, label, true, value);
  }

  static Reading level(String name, String label, LongSupplier value) {
    return new Reading(name, label, false, value);
  }
}
