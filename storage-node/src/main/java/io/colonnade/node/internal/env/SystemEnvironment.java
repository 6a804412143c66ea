package io.colonnade.node.internal.env;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.util.concurrent.Uninterruptibles;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.ServerChannel;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollEventLoopGroup;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.util.concurrent.DefaultEventExecutor;
import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.FastThreadLocalThread;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;

/** Real threads and sockets. Threads start when first needed, and all end in {@link #close}. */
public final class SystemEnvironment implements Environment, AutoCloseable {
  private static final boolean EPOLL = Epoll.isAvailable();

  private final String name;
  private final Clock clock;
  private final Queue<Thread> threads = new ConcurrentLinkedQueue<>();
  private final EventLoopGroup group;
  private final List<ExecutorLoop> loops;
  private final EventExecutor metadataThread;
  private final Loop metadataLoop;
  private final ExecutorService writer;
  private final ExecutorService readers;
  private final ExecutorService background;
  private final ExecutorService hasher;
  private final ExecutorService parser;

  /** The threads' names start with {@code name}. */
  public SystemEnvironment(String name, Clock clock, int loopCount) {
    this.name = name;
    this.clock = clock;
    group = newGroup(loopCount, threadsFor("loop"));
    List<ExecutorLoop> eventLoops = new ArrayList<>();
    for (EventExecutor executor : group) {
      eventLoops.add(new ExecutorLoop(executor, eventLoops.size()));
    }
    loops = List.copyOf(eventLoops);
    metadataThread = new DefaultEventExecutor(threadsFor("metadata"));
    metadataLoop = new ExecutorLoop(metadataThread, -1);
    writer = newPool("writer", 1);
    readers = newPool("reader", 2 * loopCount);
    background = newPool("background", 1);
    hasher = newPool("hasher", 1);
    parser = newPool("parser", 1);
  }

  // Netty 4.2 deprecates these groups, but their replacement is missing from 4.1.
  @SuppressWarnings("deprecation")
  private static EventLoopGroup newGroup(int size, ThreadFactory factory) {
    return EPOLL ? new EpollEventLoopGroup(size, factory) : new NioEventLoopGroup(size, factory);
  }

  private ExecutorService newPool(String role, int size) {
    return new ThreadPoolExecutor(
        size,
        size,
        0,
        SECONDS,
        new LinkedBlockingQueue<>(),
        threadsFor(role),
        new ThreadPoolExecutor.DiscardPolicy());
  }

  private ThreadFactory threadsFor(String role) {
    AtomicInteger count = new AtomicInteger();
    return task -> {
      Thread thread = new FastThreadLocalThread(task, name + "-" + role + count.getAndIncrement());
      thread.setDaemon(true);
      threads.add(thread);
      return thread;
    };
  }

  @Override
  public Clock clock() {
    return clock;
  }

  @Override
  public List<? extends Loop> loops() {
    return loops;
  }

  @Override
  public Executor writer() {
    return writer;
  }

  @Override
  public Executor readers() {
    return readers;
  }

  @Override
  public Executor background() {
    return background;
  }

  @Override
  public Executor hasher() {
    return hasher;
  }

  @Override
  public Executor parser() {
    return parser;
  }

  @Override
  public Loop metadataLoop() {
    return metadataLoop;
  }

  @Override
  public UUID newId() {
    return UUID.randomUUID();
  }

  /** The event loops, for servers to register their channels with. */
  public EventLoopGroup eventLoopGroup() {
    return group;
  }

  public Class<? extends ServerChannel> serverChannelType() {
    return EPOLL ? EpollServerSocketChannel.class : NioServerSocketChannel.class;
  }

  Class<? extends SocketChannel> channelType() {
    return EPOLL ? EpollSocketChannel.class : NioSocketChannel.class;
  }

  public ByteBufAllocator allocator() {
    return PooledByteBufAllocator.DEFAULT;
  }

  /** The loop that a channel of {@link #eventLoopGroup()} runs on. */
  public Loop loopOf(EventLoop eventLoop) {
    for (ExecutorLoop loop : loops) {
      if (loop.executor() == eventLoop) {
        return loop;
      }
    }
    throw new IllegalArgumentException(eventLoop + " is not one of the loops of " + name);
  }

  EventLoop eventLoopOf(Loop loop) {
    return (EventLoop) loops.get(loop.index()).executor();
  }

  /**
   * Closes every channel, lets queued tasks finish, and waits for all threads to end. After that
   * nothing can touch storage. Must not be called from one of those threads.
   */
  @Override
  public void close() {
    group.shutdownGracefully(0, 5, SECONDS);
    metadataThread.shutdownGracefully(0, 5, SECONDS);
    writer.shutdown();
    readers.shutdown();
    background.shutdown();
    hasher.shutdown();
    parser.shutdown();
    for (Thread thread = threads.poll(); thread != null; thread = threads.poll()) {
      Uninterruptibles.joinUninterruptibly(thread);
    }
  }
}
