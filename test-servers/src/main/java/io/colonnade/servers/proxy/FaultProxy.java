package io.colonnade.servers.proxy;

import static java.util.Objects.requireNonNull;

import com.google.common.net.HostAndPort;
import io.colonnade.protocol.message.Request;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Stands between a driver and every node of a cluster, with a port of its own for each.
 * Thread-safe.
 *
 * <pre>{@code
 * FaultProxy proxy = FaultProxy.inFrontOf(cluster.contactPoint());
 * Session session =
 *     Session.builder().contactPoints(proxy.contactPoint()).addressTranslator(proxy::translate).build();
 * proxy.once(seen -> seen.runs("UPDATE"), Fault.cutBeforeReply());
 * }</pre>
 */
public final class FaultProxy implements AutoCloseable {
  private static final int MAX_REMEMBERED = 10_000;

  private final InetSocketAddress firstNode;
  private final Map<InetSocketAddress, ServerSocket> listeners = new ConcurrentHashMap<>();
  private final Set<Tunnel> tunnels = ConcurrentHashMap.newKeySet();
  private final Map<ByteBuffer, String> preparedText = new ConcurrentHashMap<>();
  private final List<Function<Seen, @Nullable Fault>> rules = new ArrayList<>();
  private final Deque<Seen> seen = new ArrayDeque<>();
  private final AtomicInteger connections = new AtomicInteger();
  private volatile boolean passesEvents = true;

  private FaultProxy(InetSocketAddress firstNode) {
    this.firstNode = firstNode;
  }

  /** A proxy for the cluster of the node at {@code host:port}. */
  public static FaultProxy inFrontOf(String contactPoint) {
    HostAndPort point = HostAndPort.fromString(contactPoint);
    return new FaultProxy(new InetSocketAddress(point.getHost(), point.getPort()));
  }

  /** The proxy's own {@code host:port} for that node. */
  public String contactPoint() {
    InetSocketAddress own = translate(firstNode);
    return HostAndPort.fromParts(own.getAddress().getHostAddress(), own.getPort()).toString();
  }

  /** The proxy's address for a node, to be used as a session's address translator. */
  public InetSocketAddress translate(InetSocketAddress node) {
    return (InetSocketAddress)
        listeners.computeIfAbsent(node, this::listen).getLocalSocketAddress();
  }

  /**
   * Adds a rule that gives a request's fault, or null to leave it to later rules. Rules run one at
   * a time.
   */
  public synchronized void addRule(Function<Seen, @Nullable Fault> rule) {
    rules.add(rule);
  }

  /** Applies a fault to every request that matches. */
  public void always(Predicate<Seen> matches, Fault fault) {
    addRule(request -> matches.test(request) ? fault : null);
  }

  /** Applies a fault to the next request that matches. */
  public void once(Predicate<Seen> matches, Fault fault) {
    AtomicBoolean used = new AtomicBoolean();
    always(request -> matches.test(request) && !used.getAndSet(true), fault);
  }

  /** Keeps the nodes' events from the clients, until {@link #reset}. */
  public void dropEvents() {
    passesEvents = false;
  }

  /** Forgets all rules, and the requests seen so far. */
  public synchronized void reset() {
    rules.clear();
    seen.clear();
    passesEvents = true;
  }

  /** Those that match among the last 10,000 requests, oldest first. */
  public synchronized List<Seen> seen(Predicate<Seen> matches) {
    return seen.stream().filter(matches).toList();
  }

  /** How many client connections are open. */
  public int openConnections() {
    return tunnels.size();
  }

  /** Closes every open connection. New ones are served. */
  public void cutAll() {
    tunnels.forEach(Tunnel::cut);
  }

  /**
   * Leaves every open connection half-open: nothing passes, and nothing says so. New ones are
   * served.
   */
  public void silenceAll() {
    tunnels.forEach(Tunnel::silence);
  }

  @Override
  public void close() {
    for (ServerSocket listener : listeners.values()) {
      try {
        listener.close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    cutAll();
  }

  synchronized Fault faultFor(InetSocketAddress node, int connection, Request request) {
    Seen current = new Seen(node, connection, request, textOf(request));
    if (seen.size() == MAX_REMEMBERED) {
      seen.remove();
    }
    seen.add(current);
    for (Function<Seen, @Nullable Fault> rule : rules) {
      Fault fault = rule.apply(current);
      if (fault != null) {
        return fault;
      }
    }
    return Fault.none();
  }

  boolean passesEvents() {
    return passesEvents;
  }

  void onPrepared(byte[] id, String cql) {
    preparedText.put(ByteBuffer.wrap(id), cql);
  }

  void onClosed(Tunnel tunnel) {
    tunnels.remove(tunnel);
  }

  static void startThread(Runnable task) {
    Thread thread = new Thread(task, "fault-proxy");
    thread.setDaemon(true);
    thread.start();
  }

  private String textOf(Request request) {
    if (request instanceof Request.Batch batch && !batch.entries().isEmpty()) {
      Request.Batch.Entry first = batch.entries().get(0);
      return first.cql() != null ? first.cql() : textOf(requireNonNull(first.id()));
    }
    if (request instanceof Request.Execute execute) {
      return textOf(execute.id());
    }
    if (request instanceof Request.Prepare prepare) {
      return prepare.cql();
    }
    return request instanceof Request.Query query ? query.cql() : "";
  }

  private String textOf(byte[] id) {
    return preparedText.getOrDefault(ByteBuffer.wrap(id), "");
  }

  private ServerSocket listen(InetSocketAddress node) {
    try {
      ServerSocket listener = new ServerSocket(0, 128, InetAddress.getLoopbackAddress());
      startThread(() -> acceptAll(listener, node));
      return listener;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void acceptAll(ServerSocket listener, InetSocketAddress node) {
    while (!listener.isClosed()) {
      try {
        open(listener.accept(), node);
      } catch (IOException e) {
        // The proxy is closing, or the node is down and the client has been turned away.
      }
    }
  }

  private void open(Socket client, InetSocketAddress node) throws IOException {
    try {
      Tunnel tunnel =
          new Tunnel(
              this,
              connections.incrementAndGet(),
              client,
              new Socket(node.getAddress(), node.getPort()));
      tunnels.add(tunnel);
      tunnel.start();
    } catch (IOException e) {
      client.close();
      throw e;
    }
  }
}
