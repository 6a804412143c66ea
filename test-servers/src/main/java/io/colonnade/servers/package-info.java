/**
 * Starts Apache Cassandra and Colonnade nodes as processes on loopback, for tests and benchmarks.
 * No process outlives the JVM that started it.
 */
@NullMarked
package io.colonnade.servers;

import org.jspecify.annotations.NullMarked;
