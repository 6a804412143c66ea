package io.colonnade.servers;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/**
 * The main class of every child JVM: runs the real one, and halts when standard input ends. The
 * parent holds the other end of that pipe, so the child ends even if the parent is killed.
 */
public final class Tether {
  private Tether() {}

  /** Takes the name of the real main class, and then its arguments. */
  public static void main(String[] args) throws ReflectiveOperationException {
    Thread watcher = new Thread(Tether::haltWhenParentIsGone, "tether");
    watcher.setDaemon(true);
    watcher.start();
    Object rest = Arrays.copyOfRange(args, 1, args.length);
    Class.forName(args[0]).getMethod("main", String[].class).invoke(null, rest);
  }

  private static void haltWhenParentIsGone() {
    try {
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      System.err.println("Lost the pipe to the parent process: " + e);
    }
    Runtime.getRuntime().halt(1);
  }
}
