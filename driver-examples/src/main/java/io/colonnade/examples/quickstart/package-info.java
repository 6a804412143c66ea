/** The program on the README's first screen. */
@NullMarked
package io.colonnade.examples.quickstart;

import org.jspecify.annotations.NullMarked;
