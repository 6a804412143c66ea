/** The entry point of {@code colonnade.jar}. The commands are in the packages below it. */
@NullMarked
package io.colonnade.cli;

import org.jspecify.annotations.NullMarked;
