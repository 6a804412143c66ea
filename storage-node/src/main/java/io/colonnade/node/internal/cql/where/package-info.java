/** WHERE clauses: which partitions and rows they name, and what is left over to filter. */
@NullMarked
package io.colonnade.node.internal.cql.where;

import org.jspecify.annotations.NullMarked;
