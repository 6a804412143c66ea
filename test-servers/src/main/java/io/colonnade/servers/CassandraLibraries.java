package io.colonnade.servers;

import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** The folder of Cassandra's jars, which the {@code cassandra-libs} module fills. */
record CassandraLibraries(Path folder) {
  private static final String PROPERTY = "colonnade.cassandra.lib";
  private static final String IN_CHECKOUT = "test-servers/cassandra-libs/target/lib";

  /** Takes the folder from a system property, or looks upward from the working directory. */
  static CassandraLibraries find() {
    String named = System.getProperty(PROPERTY);
    if (named != null) {
      return new CassandraLibraries(Path.of(named).toAbsolutePath());
    }
    for (Path at = Path.of("").toAbsolutePath(); at != null; at = at.getParent()) {
      if (Files.isDirectory(at.resolve(IN_CHECKOUT))) {
        return new CassandraLibraries(at.resolve(IN_CHECKOUT));
      }
    }
    throw new IllegalStateException(
        "Cassandra's jars are not in %s. Run 'mvn -f test-servers/cassandra-libs package', or name their folder with -D%s."
            .formatted(IN_CHECKOUT, PROPERTY));
  }

  String classPath() {
    return folder + File.separator + "*";
  }

  /** The agent with which Cassandra measures its objects. */
  Path memoryMeter() throws IOException {
    try (DirectoryStream<Path> jars = Files.newDirectoryStream(folder, "jamm-*.jar")) {
      return jars.iterator().next();
    }
  }
}
