/** An image server on the object store and the JDK's HTTP server. */
@NullMarked
package io.colonnade.examples.images;

import org.jspecify.annotations.NullMarked;
