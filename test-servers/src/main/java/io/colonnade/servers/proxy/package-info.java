/**
 * A proxy that injects faults into real frames between a driver and its nodes. It listens on
 * loopback only. Start from {@link io.colonnade.servers.proxy.FaultProxy}. It uses {@code
 * protocol}.
 */
@NullMarked
package io.colonnade.servers.proxy;

import org.jspecify.annotations.NullMarked;
