/**
 * The seams between the node and the machine: time, randomness, threads and the peer network, with
 * their real implementations. Code that goes through them runs unchanged in a seeded simulation.
 * Also the binary encoding that stored and peer formats share. Uses no other package of the node.
 */
@NullMarked
package io.colonnade.node.internal.env;

import org.jspecify.annotations.NullMarked;
