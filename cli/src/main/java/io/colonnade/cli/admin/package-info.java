/**
 * The commands that look after a cluster. They only send CQL, so a login guards them as it guards
 * data. Uses {@code common} and {@code value}.
 */
@NullMarked
package io.colonnade.cli.admin;

import org.jspecify.annotations.NullMarked;
