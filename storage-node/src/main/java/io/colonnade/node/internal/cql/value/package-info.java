/**
 * CQL values apart from any statement: their text, their JSON, their arithmetic and which types can
 * stand for which. Uses only the protocol's types.
 */
@NullMarked
package io.colonnade.node.internal.cql.value;

import org.jspecify.annotations.NullMarked;
