/**
 * The commands that run nodes: {@code node} and {@code cluster}. Uses {@code common} and the node's
 * API.
 */
@NullMarked
package io.colonnade.cli.serve;

import org.jspecify.annotations.NullMarked;
