/** The lost update, and how a version closes it. */
@NullMarked
package io.colonnade.examples.lostupdate;

import org.jspecify.annotations.NullMarked;
