package io.colonnade.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One server in a JVM of its own. It keeps its ports and its data across restarts. */
public final class ServerProcess {
  private static final Duration PATIENCE = Duration.ofMinutes(3);
  private static final Duration POLL_INTERVAL = Duration.ofMillis(10);
  private static final int REPORTED_LOG_CHARS = 6000;

  private final List<String> command;
  private final Path folder;
  private final int port;
  private final int peerPort;
  private final Pattern readyLine;
  private volatile @Nullable Process process;

  ServerProcess(List<String> command, Path folder, int port, int peerPort, Pattern readyLine) {
    this.command = List.copyOf(command);
    this.folder = folder;
    this.port = port;
    this.peerPort = peerPort;
    this.readyLine = readyLine;
  }

  /** Where it serves CQL, as {@code host:port}. */
  public String contactPoint() {
    return "127.0.0.1:" + port;
  }

  /** Where it serves CQL. */
  public InetSocketAddress address() {
    return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
  }

  /** The port on which other nodes reach it. */
  public int peerPort() {
    return peerPort;
  }

  /** The folder that holds its data, in {@code data}, and its output, in {@code log}. */
  public Path folder() {
    return folder;
  }

  /** The id of the running process. */
  public long pid() {
    return current().pid();
  }

  /** The CPU time that the running process has used. */
  public Duration cpuTime() {
    return current().info().totalCpuDuration().orElseThrow();
  }

  /** The memory that the running process holds. Only on Linux. */
  public long residentMib() {
    try (Stream<String> status = Files.lines(Path.of("/proc", "" + pid(), "status"))) {
      String line = status.filter(entry -> entry.startsWith("VmRSS:")).findFirst().orElseThrow();
      return Long.parseLong(line.replaceAll("\\D", "")) >> 10;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public boolean isRunning() {
    Process current = process;
    return current != null && current.isAlive();
  }

  /** All that it has printed since it was last started. */
  public String log() {
    try {
      return new String(Files.readAllBytes(folder.resolve("log")), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Starts it, and returns once it serves CQL. */
  public void start() {
    launch();
    awaitReady();
  }

  /** Starts it without waiting, so that several servers can start side by side. */
  public void launch() {
    if (isRunning()) {
      throw new IllegalStateException("The server at " + contactPoint() + " is already running.");
    }
    try {
      process =
          new ProcessBuilder(command)
              .directory(folder.toFile())
              .redirectErrorStream(true)
              .redirectOutput(folder.resolve("log").toFile())
              .start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Waits until a launched server serves CQL, or fails with the end of its log. */
  public void awaitReady() {
    awaitLog(readyLine);
  }

  void awaitLog(Pattern line) {
    long deadlineNanos = System.nanoTime() + PATIENCE.toNanos();
    while (!line.matcher(log()).find()) {
      if (!isRunning()) {
        throw failure("exited with status " + current().exitValue());
      }
      if (System.nanoTime() - deadlineNanos > 0) {
        throw failure("did not print '" + line + "' within " + PATIENCE.toSeconds() + " s");
      }
      Uninterruptibles.sleepUninterruptibly(POLL_INTERVAL);
    }
  }

  /** Sends SIGTERM, waits for the process to end, and returns its exit status. */
  public int stop() {
    Process current = current();
    // Process.destroy would also close the pipe that keeps the child alive, cutting its drain
    // short.
    current.toHandle().destroy();
    if (!hasEndedWithin(current, PATIENCE)) {
      throw failure("did not stop within " + PATIENCE.toSeconds() + " s");
    }
    return current.exitValue();
  }

  /** Sends SIGKILL, as {@code kill -9} does, and waits for the process to end. */
  public void kill() {
    Process current = process;
    if (current != null) {
      current.destroyForcibly().onExit().join();
    }
  }

  /** Freezes the process with SIGSTOP. Its sockets stay open. Not on Windows. */
  public void pause() {
    signal("STOP");
  }

  /** Lets a paused process go on. */
  public void resume() {
    signal("CONT");
  }

  private void signal(String name) {
    try {
      Process kill = new ProcessBuilder("sh", "-c", "kill -" + name + " " + pid()).start();
      if (kill.onExit().join().exitValue() != 0) {
        throw failure("could not be sent SIG" + name);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean hasEndedWithin(Process process, Duration timeout) {
    try {
      return process.waitFor(timeout.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  private Process current() {
    Process current = process;
    if (current == null) {
      throw new IllegalStateException("The server at " + contactPoint() + " was never started.");
    }
    return current;
  }

  private IllegalStateException failure(String what) {
    String log = log();
    return new IllegalStateException(
        "The server at %s %s. Its log ends:%n%s"
            .formatted(
                contactPoint(),
                what,
                log.substring(Math.max(0, log.length() - REPORTED_LOG_CHARS))));
  }
}
