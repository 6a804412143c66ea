/**
 * What the nodes agree on, and who is up. Schema and membership change in one order, that of a Raft
 * log; every other layer reads the result as an immutable {@link
 * io.colonnade.node.internal.cluster.ClusterMetadata}. Uses {@code env}, {@code schema}, {@code
 * data}, {@code storage} and {@code messaging}.
 */
@NullMarked
package io.colonnade.node.internal.cluster;

import org.jspecify.annotations.NullMarked;
