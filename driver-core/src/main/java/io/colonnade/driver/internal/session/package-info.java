/**
 * The session itself, and what it builds on single requests: pages, streams, scans and bulk calls.
 * It uses all the other internal packages.
 */
@NullMarked
package io.colonnade.driver.internal.session;

import org.jspecify.annotations.NullMarked;
