/**
 * What the driver learns from a statement's text. It only splits words: the server does the
 * parsing.
 */
@NullMarked
package io.colonnade.driver.internal.cql;

import org.jspecify.annotations.NullMarked;
