package io.colonnade.spring;

/** Where the embedded nodes listen, in a type that loads without the storage node's jar. */
record EmbeddedAddress(String contactPoint) {}
