/**
 * How partitions lie in the store: their keys and entries, and the code that reads, merges and
 * cleans them. Equal data gives equal bytes on every replica, whatever the order in which it came.
 * docs/storage-format.md describes the bytes. Uses {@code data}, {@code storage} and {@code
 * replica.writer}.
 */
@NullMarked
package io.colonnade.node.internal.replica.layout;

import org.jspecify.annotations.NullMarked;
