/**
 * The statements that change or describe keyspaces, tables and types. A change is checked here as
 * far as its text allows; the rest is decided when the metadata log applies it.
 */
@NullMarked
package io.colonnade.node.internal.cql.ddl;

import org.jspecify.annotations.NullMarked;
