/**
 * Results and rows, read lazily from the response's own array. It uses {@code lane}, {@code codec}
 * and {@code concurrent}.
 */
@NullMarked
package io.colonnade.driver.internal.result;

import org.jspecify.annotations.NullMarked;
