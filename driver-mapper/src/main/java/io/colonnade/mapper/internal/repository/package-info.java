/**
 * Repositories: options, reads, plain and versioned writes, changes and batches. It uses {@code
 * model}, {@code schema}, {@code read} and {@code write}.
 */
@NullMarked
package io.colonnade.mapper.internal.repository;

import org.jspecify.annotations.NullMarked;
