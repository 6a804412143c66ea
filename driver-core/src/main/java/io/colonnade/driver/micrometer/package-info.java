/**
 * Metrics and observations for Micrometer, which an application that wants them adds to its own
 * dependencies.
 */
@NullMarked
package io.colonnade.driver.micrometer;

import org.jspecify.annotations.NullMarked;
