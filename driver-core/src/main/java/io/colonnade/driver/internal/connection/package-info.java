/**
 * One socket to one node: its handshake, stream ids and heartbeats. It uses {@code concurrent} and
 * {@code protocol}.
 */
@NullMarked
package io.colonnade.driver.internal.connection;

import org.jspecify.annotations.NullMarked;
