package io.colonnade.servers;

import java.io.File;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Command lines for child JVMs, on the JDK that runs this one. */
public final class Jvm {
  /** Options for a process that lives for seconds, where starting fast beats peak speed. */
  public static final List<String> SHORT_LIVED =
      List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

  private Jvm() {}

  /** The class path of this JVM. */
  public static String classPath() {
    return System.getProperty("java.class.path");
  }

  /** A command that runs {@code mainClass}, and halts when its standard input ends. */
  public static List<String> tethered(
      List<String> options, String classPath, String mainClass, List<String> arguments) {
    List<String> command = new ArrayList<>();
    command.add(tool("java"));
    command.addAll(options);
    command.addAll(List.of("-cp", classPath + File.pathSeparator + ownLocation()));
    command.addAll(List.of(Tether.class.getName(), mainClass));
    command.addAll(arguments);
    return command;
  }

  /** The path of one of the JDK's programs. */
  public static String tool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }

  private static Path ownLocation() {
    try {
      return Path.of(Tether.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }
}
