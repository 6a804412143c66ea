/**
 * The deterministic simulation. Whole nodes, from CQL down to the stored bytes, run on one thread
 * in virtual time, while faults strike and clients record what they were told. {@link
 * io.colonnade.node.sim.Simulation} is one run.
 */
package io.colonnade.node.sim;
