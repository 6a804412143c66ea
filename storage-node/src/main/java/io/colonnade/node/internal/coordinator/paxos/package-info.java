/**
 * The proposer's side of Paxos, which serves conditional writes, serial reads and counters. Uses
 * the coordinator's other sub-packages.
 */
@NullMarked
package io.colonnade.node.internal.coordinator.paxos;

import org.jspecify.annotations.NullMarked;
