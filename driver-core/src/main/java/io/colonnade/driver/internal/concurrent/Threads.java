package io.colonnade.driver.internal.concurrent;

import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A session's threads: a few event loops, and workers that are made on demand and may block. All
 * are daemons.
 */
public final class Threads {
  private static final AtomicInteger SESSIONS = new AtomicInteger();
  private static final long STOP_SECONDS = 10;

  private final String prefix = "colonnade-s" + SESSIONS.incrementAndGet();
  private final EventLoopGroup group;
  private final List<EventLoop> loops = new ArrayList<>();
  private final ExecutorService workers;

  @SuppressWarnings("deprecation") // This is the only NIO group that Netty 4.1 and 4.2 share.
  public Threads(int loopCount) {
    AtomicInteger loopNumber = new AtomicInteger();
    ThreadFactory factory =
        task -> new LoopThread(task, prefix + "-loop-" + loopNumber.getAndIncrement());
    // Not epoll: only the JDK's socket can be written by a caller while the loop may close it.
    group = new NioEventLoopGroup(loopCount, factory);
    group.forEach(loop -> loops.add((EventLoop) loop));
    workers = Executors.newCachedThreadPool(this::newWorker);
  }

  private Thread newWorker(Runnable task) {
    Thread thread = new Thread(task, prefix + "-worker");
    thread.setDaemon(true);
    return thread;
  }

  public List<EventLoop> loops() {
    return loops;
  }

  public Executor workers() {
    return workers;
  }

  /** Closes every channel, and waits for the loops to end. Workers finish what they are doing. */
  public void close() {
    group
        .shutdownGracefully(0, STOP_SECONDS, TimeUnit.SECONDS)
        .awaitUninterruptibly(STOP_SECONDS, TimeUnit.SECONDS);
    workers.shutdown();
  }
}
