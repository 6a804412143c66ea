/**
 * The storage node's API: {@link io.colonnade.node.LocalCluster} for examples and tests, and {@link
 * io.colonnade.node.Node} to run one node inside a process. Nothing under {@code internal} is API.
 */
@NullMarked
package io.colonnade.node;

import org.jspecify.annotations.NullMarked;
