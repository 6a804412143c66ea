/**
 * Maps records and classes to column families. Start from {@link io.colonnade.mapper.Mapper}, which
 * gives a {@link io.colonnade.mapper.Repository} for each annotated class.
 */
@NullMarked
package io.colonnade.mapper;

import org.jspecify.annotations.NullMarked;
