/** The failures that a server reports to a client. The node throws them from any layer. */
@NullMarked
package io.colonnade.protocol.error;

import org.jspecify.annotations.NullMarked;
