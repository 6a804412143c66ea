package io.colonnade.mapper;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the {@code long} that guards an entity against lost updates. Every write to such an entity
 * is conditional on the version that was read.
 *
 * <p>Version 0 means "create if absent". A new entity's version comes from the clock, so none is
 * used again after a delete, and each write adds one.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.METHOD})
public @interface Version {}
