/** The bodies of requests and responses, each with its reader and its writer. */
@NullMarked
package io.colonnade.protocol.message;

import org.jspecify.annotations.NullMarked;
