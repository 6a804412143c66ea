/** The {@code import} and {@code export} commands. Uses {@code common} and {@code value}. */
@NullMarked
package io.colonnade.cli.transfer;

import org.jspecify.annotations.NullMarked;
