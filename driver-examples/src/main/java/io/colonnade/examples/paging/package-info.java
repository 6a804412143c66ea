/** Async calls, bulk saves, cursors and streams. */
@NullMarked
package io.colonnade.examples.paging;

import org.jspecify.annotations.NullMarked;
