/**
 * Values as text and as JSON, without loss, and as people write them in files. Uses the types of
 * {@code protocol} and the node's own text forms.
 */
@NullMarked
package io.colonnade.cli.value;

import org.jspecify.annotations.NullMarked;
