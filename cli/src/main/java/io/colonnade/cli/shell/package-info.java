/** The {@code shell} command. Uses {@code common} and {@code value}. */
@NullMarked
package io.colonnade.cli.shell;

import org.jspecify.annotations.NullMarked;
