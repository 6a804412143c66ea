/** Times how fast node processes stream ranges to a newcomer, and mend a stale replica. */
@NullMarked
package io.colonnade.benchmarks.healing;

import org.jspecify.annotations.NullMarked;
