/**
 * MicroRaft as a replicated log of byte arrays, run through the node's seams. It knows nothing of
 * what the entries mean, and no MicroRaft type leaves this package. Uses {@code env} and {@code
 * storage}.
 */
@NullMarked
package io.colonnade.node.internal.cluster.raft;

import org.jspecify.annotations.NullMarked;
