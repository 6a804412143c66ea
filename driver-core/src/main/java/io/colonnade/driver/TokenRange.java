package io.colonnade.driver;

/**
 * The tokens greater than {@code start} and not greater than {@code end}. It never wraps around.
 */
public record TokenRange(long start, long end) {}
