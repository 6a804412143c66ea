package io.colonnade.node.internal.cql.ddl.options;

import io.colonnade.node.internal.cql.parse.Syntax;
import io.colonnade.protocol.error.CqlException;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The {@code class} sub-option, which names a class of Cassandra's with or without its package. */
record ClassOption(String option, String packageName, Set<String> simpleNames) {

  /** Takes the class out of {@code options}, and returns its simple name. */
  String removeFrom(Map<String, String> options) {
    String given = options.remove("class");
    String choices = String.join(", ", new TreeSet<>(simpleNames));
    if (given == null) {
      throw CqlException.config("The option " + option + " needs a 'class': one of " + choices);
    }
    String simple =
        given.startsWith(packageName + ".") ? given.substring(packageName.length() + 1) : given;
    if (!simpleNames.contains(simple)) {
      throw CqlException.config(
          "Unknown " + option + " class '" + Syntax.abbreviate(given) + "'. Use one of " + choices);
    }
    return simple;
  }

  String qualified(String simpleName) {
    return packageName + "." + simpleName;
  }
}
