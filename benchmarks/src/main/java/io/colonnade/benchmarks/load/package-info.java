/** Runs in a client JVM: the workloads, and the loops that send them and check every answer. */
@NullMarked
package io.colonnade.benchmarks.load;

import org.jspecify.annotations.NullMarked;
