/** The column API: rows with no class and no declared columns. */
@NullMarked
package io.colonnade.examples.columns;

import org.jspecify.annotations.NullMarked;
