/**
 * The object store: named objects of any size, streamed in chunks and replaced atomically. Start
 * from {@link io.colonnade.driver.Keyspace#objectStore}. It is built on the driver's API and its
 * fast lane.
 */
@NullMarked
package io.colonnade.driver.objects;

import org.jspecify.annotations.NullMarked;
