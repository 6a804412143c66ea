package io.colonnade.it.endurance;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.colonnade.servers.Jvm;
import io.colonnade.servers.ServerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a process on Linux holds: its heap after a full collection, all its memory, and its files.
 */
record Footprint(long heapMib, long residentMib, long openFiles) {
  static Footprint of(ServerProcess node) throws IOException {
    String pid = Long.toString(node.pid());
    Process histogram = new ProcessBuilder(Jvm.tool("jcmd"), pid, "GC.class_histogram").start();
    String heap = new String(histogram.getInputStream().readAllBytes(), UTF_8);
    try (Stream<Path> files = Files.list(Path.of("/proc", pid, "fd"))) {
      return new Footprint(
          number("Total +\\d+ +(\\d+)", heap) >> 20, node.residentMib(), files.count());
    }
  }

  private static long number(String pattern, String text) {
    Matcher matcher = Pattern.compile(pattern).matcher(text);
    if (!matcher.find()) {
      throw new AssertionError("Found no " + pattern + " in " + text);
    }
    return Long.parseLong(matcher.group(1));
  }
}
