/** The two drivers and their mappers behind one thin interface, each used in its fastest way. */
@NullMarked
package io.colonnade.benchmarks.client;

import org.jspecify.annotations.NullMarked;
