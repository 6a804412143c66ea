/**
 * Java values to and from the bytes of CQL values. It uses the API's value types and {@code
 * protocol}.
 */
@NullMarked
package io.colonnade.driver.internal.codec;

import org.jspecify.annotations.NullMarked;
