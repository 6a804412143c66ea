/**
 * Work that runs beside requests: anti-entropy, streaming, purging, clean-up and backups. One node
 * drives each job from its first loop, and reaches every replica, itself included, through the same
 * few verbs.
 */
@NullMarked
package io.colonnade.node.internal.repair;

import org.jspecify.annotations.NullMarked;
