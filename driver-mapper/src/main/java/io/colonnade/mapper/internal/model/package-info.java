/**
 * What a class means: its properties, their CQL types, and how to take its objects apart and build
 * them. It does no I/O, and uses the annotations and the driver's codecs.
 */
@NullMarked
package io.colonnade.mapper.internal.model;

import org.jspecify.annotations.NullMarked;
