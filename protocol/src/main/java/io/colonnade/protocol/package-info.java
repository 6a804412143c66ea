/** The CQL native protocol, shared by the driver and the node. It has no sockets and no threads. */
@NullMarked
package io.colonnade.protocol;

import org.jspecify.annotations.NullMarked;
