package io.colonnade.benchmarks;

import io.colonnade.benchmarks.load.Window;

/** One window of a trial, with the CPU that all server processes used meanwhile. */
record Sample(Window client, long serverCpuNanos) {}
