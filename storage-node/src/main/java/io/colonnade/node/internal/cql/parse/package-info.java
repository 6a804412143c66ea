/**
 * From the text of a statement to its parse tree, and from the tree's leaves to names, strings and
 * types. Uses only the schema model.
 */
@NullMarked
package io.colonnade.node.internal.cql.parse;

import org.jspecify.annotations.NullMarked;
