/**
 * A shop on three replicated nodes: the three kinds of family, consistency levels and read repair.
 */
@NullMarked
package io.colonnade.examples.shop;

import org.jspecify.annotations.NullMarked;
