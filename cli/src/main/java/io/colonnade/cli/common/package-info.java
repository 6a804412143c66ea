/** What the commands share: connecting, exit codes, tables and progress bars. Uses the driver. */
@NullMarked
package io.colonnade.cli.common;

import org.jspecify.annotations.NullMarked;
