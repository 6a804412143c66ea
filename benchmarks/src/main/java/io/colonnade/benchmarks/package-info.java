/**
 * Starts servers and client JVMs, measures both sides of each comparison, and writes the report.
 */
@NullMarked
package io.colonnade.benchmarks;

import org.jspecify.annotations.NullMarked;
