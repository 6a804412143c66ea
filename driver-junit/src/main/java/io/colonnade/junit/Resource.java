package io.colonnade.junit;

import org.junit.jupiter.api.extension.ExtensionContext;

/** A value that JUnit closes with the context that stores it. */
@SuppressWarnings("deprecation") // JUnit 5.12 knows only the older of the two interfaces.
abstract class Resource implements AutoCloseable, ExtensionContext.Store.CloseableResource {
  @Override
  public abstract void close();
}
