/**
 * The rules between event loops and the threads that block. It uses the API's exceptions and
 * Netty's threads.
 */
@NullMarked
package io.colonnade.driver.internal.concurrent;

import org.jspecify.annotations.NullMarked;
