/**
 * The features that are timed through each of our interfaces. The Apache driver and mapper lack
 * most of them, so our client runs on both servers.
 */
@NullMarked
package io.colonnade.benchmarks.feature;

import org.jspecify.annotations.NullMarked;
