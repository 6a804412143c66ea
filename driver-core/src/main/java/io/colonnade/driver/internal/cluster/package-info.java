/**
 * The cluster as a session sees it: its nodes, their connections, the ring, and the choice of a
 * node for a request. It uses {@code connection} and {@code result}.
 */
@NullMarked
package io.colonnade.driver.internal.cluster;

import org.jspecify.annotations.NullMarked;
