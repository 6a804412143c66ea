/**
 * The life of a request: admission, preparation, attempts, retries, its deadline and its failure. A
 * request belongs to one event loop from start to end. It uses {@code cluster}, {@code cql} and
 * {@code result}.
 */
@NullMarked
package io.colonnade.driver.internal.request;

import org.jspecify.annotations.NullMarked;
