/**
 * Colonnade in JUnit tests: see {@link io.colonnade.junit.ColonnadeTest}. Uses only the API of the
 * driver, the mapper and the node.
 */
@NullMarked
package io.colonnade.junit;

import org.jspecify.annotations.NullMarked;
