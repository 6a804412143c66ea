/**
 * What every kind of statement has in common: how it is checked, run and answered. The seams for
 * schema statements and for system tables are here too.
 */
@NullMarked
package io.colonnade.node.internal.cql.statement;

import org.jspecify.annotations.NullMarked;
