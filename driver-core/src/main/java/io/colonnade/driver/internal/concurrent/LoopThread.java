package io.colonnade.driver.internal.concurrent;

import io.netty.util.concurrent.FastThreadLocalThread;

/** The thread of an event loop, which must never block. */
public final class LoopThread extends FastThreadLocalThread {
  public LoopThread(Runnable task, String name) {
    super(task, name);
    setDaemon(true);
  }

  public static boolean isCurrent() {
    return Thread.currentThread() instanceof LoopThread;
  }

  /** Throws if this thread is an event loop. */
  public static void refuseBlocking() {
    if (isCurrent()) {
      throw new IllegalStateException(
          "A blocking call was made on the event loop "
              + Thread.currentThread().getName()
              + ", which would stall every request. Use the async form, continue with thenApplyAsync, or give the session a callbackExecutor.");
    }
  }
}
