/**
 * Settings as people type them, each with the place that it came from. It uses no other package.
 */
@NullMarked
package io.colonnade.node.internal.settings;

import org.jspecify.annotations.NullMarked;
