package io.colonnade.servers;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class TetherTest {
  @Test
  void aChildEndsWhenItsParentsEndOfThePipeCloses() throws Exception {
    List<String> command =
        Jvm.tethered(Jvm.SHORT_LIVED, Jvm.classPath(), Endless.class.getName(), List.of("running"));
    Process child = new ProcessBuilder(command).start();
    try {
      assertThat(child.inputReader().readLine()).isEqualTo("running");

      // What the operating system does when the parent is killed.
      child.getOutputStream().close();

      assertThat(child.waitFor(1, TimeUnit.MINUTES)).isTrue();
    } finally {
      child.destroyForcibly();
    }
  }

  public static final class Endless {
    private Endless() {}

    public static void main(String[] args) throws InterruptedException {
      System.out.println(args[0]);
      Thread.currentThread().join();
    }
  }
}
