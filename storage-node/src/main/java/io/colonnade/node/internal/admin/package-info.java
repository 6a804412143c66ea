/** The read-only HTTP port: health, readiness, Prometheus metrics and the status page. */
@NullMarked
package io.colonnade.node.internal.admin;

import org.jspecify.annotations.NullMarked;
