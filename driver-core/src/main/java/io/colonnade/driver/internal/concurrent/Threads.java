package io.colonnade.driver.internal.concurrent;

import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollEventLoopGroup;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.util.NetUtil;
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
  private final boolean epoll = mayLoadNativeCode() && Epoll.isAvailable();
  private final EventLoopGroup group;
  private final List<EventLoop> loops = new ArrayList<>();
  private final ExecutorService workers;

  @SuppressWarnings("deprecation") // These groups are the only ones that Netty 4.1 and 4.2 share.
  public Threads(int loopCount) {
    AtomicInteger loopNumber = new AtomicInteger();
    ThreadFactory factory =
        task -> new LoopThread(task, prefix + "-loop-" + loopNumber.getAndIncrement());
    group =
        epoll
            ? new EpollEventLoopGroup(loopCount, factory)
            : new NioEventLoopGroup(loopCount, factory);
    group.forEach(loop -> loops.add((EventLoop) loop));
    workers = Executors.newCachedThreadPool(this::newWorker);
  }

  /** From JDK 24, loading a library prints a warning unless the application has allowed it. */
  private static boolean mayLoadNativeCode() {
    if (Runtime.version().feature() < 24) {
      return true;
    }
    try {
      return (boolean)
          Module.class.getMethod("isNativeAccessEnabled").invoke(NetUtil.class.getModule());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Every JDK from 22 has Module.isNativeAccessEnabled.", e);
    }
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

  /** A socket of the kind that these loops serve. */
  public Channel newChannel() {
    return epoll ? new EpollSocketChannel() : new NioSocketChannel();
  }

  /** Closes every channel, and waits for the loops to end. Workers finish what they are doing. */
  public void close() {
    group
        .shutdownGracefully(0, STOP_SECONDS, TimeUnit.SECONDS)
        .awaitUninterruptibly(STOP_SECONDS, TimeUnit.SECONDS);
    workers.shutdown();
  }
}
