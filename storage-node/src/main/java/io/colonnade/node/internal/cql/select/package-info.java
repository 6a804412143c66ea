/**
 * SELECT. The coordinator gives merged, live rows; filtering, grouping, limits and paging all
 * happen here, after the merge.
 */
@NullMarked
package io.colonnade.node.internal.cql.select;

import org.jspecify.annotations.NullMarked;
