package io.colonnade.driver;

import static java.util.Objects.requireNonNull;

import com.google.common.net.HostAndPort;
import io.colonnade.driver.internal.cluster.ClusterSettings;
import io.colonnade.driver.internal.codec.Codecs;
import io.colonnade.driver.internal.connection.ConnectionSettings;
import io.colonnade.driver.internal.request.RequestSettings;
import io.colonnade.driver.internal.session.SessionSettings;
import io.colonnade.driver.internal.session.SessionView;
import io.colonnade.driver.internal.session.SlowRequestLog;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The settings of a session. Each is checked when it is set, and the defaults suit most
 * applications. A builder is not thread-safe, and can build any number of sessions.
 */
public final class SessionBuilder {
  private static final int MIN_CURSOR_KEY_BYTES = 16;

  private final List<InetSocketAddress> contactPoints = new ArrayList<>();
  private final List<Codec<?, ?>> codecs = new ArrayList<>();
  private final List<RequestListener> listeners = new ArrayList<>();
  private Options defaults =
      Options.of(
          ConsistencyLevel.LOCAL_QUORUM,
          SerialConsistency.SERIAL,
          RequestTimeout.of(Duration.ofSeconds(12)),
          PageSize.of(5_000));
  private @Nullable String keyspace;
  private @Nullable String localDataCenter;
  private @Nullable String localRack;
  private @Nullable String username;
  private @Nullable String password;
  private @Nullable Tls tls;
  private boolean lz4;
  private int protocolVersion = 5;
  private Duration connectTimeout = Duration.ofSeconds(10);
  private Duration heartbeatInterval = Duration.ofSeconds(10);
  private Duration maxReconnectDelay = Duration.ofSeconds(10);
  private UnaryOperator<InetSocketAddress> addressTranslator = UnaryOperator.identity();
  private @Nullable Function<String, List<InetAddress>> hostResolver;
  private @Nullable RoutingPolicy routingPolicy;
  private RetryPolicy retryPolicy = RetryPolicy.DEFAULT;
  private Duration speculationDelay = Duration.ZERO;
  private int maxRequests = 32_768;
  private int maxRequestsPerConnection = 1_024;
  private long maxTotalBytes = Math.min(256L << 20, Runtime.getRuntime().maxMemory() / 4);
  private int maxRequestBytes = 16 << 20;
  private int maxPreparedStatements = 2_000;
  private int eventLoops = Math.max(1, Math.min(4, Runtime.getRuntime().availableProcessors() / 4));
  private @Nullable Executor callbackExecutor;
  private byte @Nullable [] cursorKey;

  SessionBuilder() {}

  /**
   * Adds nodes to ask about the cluster, in the forms that {@link Session#connect} takes. With
   * none, the session asks 127.0.0.1:9042.
   */
  public SessionBuilder contactPoints(String... points) {
    for (String point : points) {
      if (SessionUri.isUri(point)) {
        uri(point);
      } else {
        contactPoints.addAll(ContactPoints.parse(point));
      }
    }
    return this;
  }

  /**
   * Takes settings from a URI such as {@code
   * colonnade://user@host1,host2/keyspace?consistency=ONE}.
   */
  public SessionBuilder uri(String uri) {
    SessionUri.apply(uri, this);
    return this;
  }

  /** The exact name of the keyspace for table names that have none. It must exist. */
  public SessionBuilder keyspace(String name) {
    keyspace = requireNonNull(name);
    return this;
  }

  /**
   * Options for every call, in place of LOCAL_QUORUM, SERIAL, a 12 s timeout and pages of 5,000
   * rows.
   */
  public SessionBuilder defaults(Option... options) {
    defaults = defaults.with(options);
    return this;
  }

  /** The data center that requests go to. By default it is that of the contact points. */
  public SessionBuilder localDataCenter(String name) {
    localDataCenter = requireNonNull(name);
    return this;
  }

  /** Prefers replicas in this rack, unless they are much busier than the others. */
  public SessionBuilder localRack(String name) {
    localRack = requireNonNull(name);
    return this;
  }

  /** The role to log in as, and its password. */
  public SessionBuilder credentials(String name, String secret) {
    return username(name).password(secret);
  }

  /** The password alone, for a URI that names only the user. */
  public SessionBuilder password(String secret) {
    password = requireNonNull(secret);
    return this;
  }

  SessionBuilder username(String name) {
    username = requireNonNull(name);
    return this;
  }

  /** Encrypts every connection, and checks each node's certificate and host name. */
  public SessionBuilder tls(Tls settings) {
    tls = requireNonNull(settings);
    return this;
  }

  /** A URI can turn TLS on, but never off again. */
  SessionBuilder requireTls(boolean required) {
    return required && tls == null ? tls(Tls.systemTrust()) : this;
  }

  /** Compresses traffic, which pays on slow or metered links. It is off by default. */
  public SessionBuilder lz4(boolean enabled) {
    lz4 = enabled;
    return this;
  }

  /**
   * The newest protocol version to speak, 4 or 5. By default it is 5, and 4 with nodes that lack 5.
   */
  public SessionBuilder protocolVersion(int version) {
    protocolVersion = (int) within("protocolVersion", version, 4, 5);
    return this;
  }

  /** How long a node may take to accept and authenticate a connection. The default is 10 s. */
  public SessionBuilder connectTimeout(Duration timeout) {
    connectTimeout = sensible("connectTimeout", timeout);
    return this;
  }

  /**
   * A connection that is silent this long is probed, and closed if it stays silent as long again.
   * The default is 10 s.
   */
  public SessionBuilder heartbeatInterval(Duration interval) {
    heartbeatInterval = sensible("heartbeatInterval", interval);
    return this;
  }

  /** The longest pause between attempts to reach a lost node. The default is 10 s. */
  public SessionBuilder maxReconnectDelay(Duration delay) {
    maxReconnectDelay = sensible("maxReconnectDelay", delay);
    return this;
  }

  /**
   * Turns the address that a node advertises into the one to connect to. A result that is
   * unresolved is looked up anew for each connection, and its name is the one that TLS checks.
   */
  public SessionBuilder addressTranslator(UnaryOperator<InetSocketAddress> translator) {
    addressTranslator = requireNonNull(translator);
    return this;
  }

  /** Looks up host names in place of the JVM. It may block. */
  public SessionBuilder hostResolver(Function<String, List<InetAddress>> resolver) {
    hostResolver = requireNonNull(resolver);
    return this;
  }

  /**
   * Replaces the default choice of node: the less loaded of two replicas in the local data center.
   */
  public SessionBuilder routingPolicy(RoutingPolicy policy) {
    routingPolicy = requireNonNull(policy);
    return this;
  }

  /** Replaces {@link RetryPolicy#DEFAULT}. */
  public SessionBuilder retryPolicy(RetryPolicy policy) {
    retryPolicy = requireNonNull(policy);
    return this;
  }

  /**
   * Also sends an idempotent request to a second node when the first has not answered in this time.
   * It is off by default.
   */
  public SessionBuilder speculateAfter(Duration delay) {
    speculationDelay = sensible("speculateAfter", delay);
    return this;
  }

  /** How many requests may be in flight or queued at once. The default is 32,768. */
  public SessionBuilder maxRequests(int count) {
    maxRequests = (int) within("maxRequests", count, 1, 1 << 22);
    return this;
  }

  /**
   * How many requests one connection carries at once, while the rest queue. The default is 1,024.
   */
  public SessionBuilder maxRequestsPerConnection(int count) {
    maxRequestsPerConnection = (int) within("maxRequestsPerConnection", count, 1, Short.MAX_VALUE);
    return this;
  }

  /**
   * How many bytes the unfinished requests may hold together. The default is 256 MiB, or a quarter
   * of a smaller heap.
   */
  public SessionBuilder maxTotalBytes(long bytes) {
    maxTotalBytes = within("maxTotalBytes", bytes, 1 << 10, 1L << 36);
    return this;
  }

  /**
   * The size over which a request is refused unsent. The default is 16 MiB, the servers' own
   * default limit.
   */
  public SessionBuilder maxRequestBytes(int bytes) {
    maxRequestBytes = (int) within("maxRequestBytes", bytes, 1 << 10, 256 << 20);
    return this;
  }

  /** How many prepared statements the session remembers. The default is 2,000. */
  public SessionBuilder maxPreparedStatements(int count) {
    maxPreparedStatements = (int) within("maxPreparedStatements", count, 1, Integer.MAX_VALUE);
    return this;
  }

  /**
   * The number of I/O threads, each with its own connection to each node. The default is one for
   * every four cores, from 1 to 4.
   */
  public SessionBuilder eventLoops(int count) {
    eventLoops = (int) within("eventLoops", count, 1, 256);
    return this;
  }

  /** Completes the futures of async calls on this executor, so that their callbacks may block. */
  public SessionBuilder callbackExecutor(Executor executor) {
    callbackExecutor = requireNonNull(executor);
    return this;
  }

  /** Adds a codec for a Java type of your own. */
  public SessionBuilder codec(Codec<?, ?> codec) {
    codecs.add(requireNonNull(codec));
    return this;
  }

  /** Adds a listener for every request. */
  public SessionBuilder listener(RequestListener listener) {
    listeners.add(requireNonNull(listener));
    return this;
  }

  /**
   * Logs a warning to {@code io.colonnade.driver.slow} for each request that takes at least this
   * long.
   */
  public SessionBuilder logSlowRequests(Duration threshold) {
    return listener(new SlowRequestLog(requireNonNull(threshold)));
  }

  /**
   * Signs page cursors with a secret of at least 16 bytes, so that an application's clients cannot
   * forge them.
   */
  public SessionBuilder cursorKey(byte[] secret) {
    within("The length of cursorKey", secret.length, MIN_CURSOR_KEY_BYTES, 1 << 10);
    cursorKey = secret.clone();
    return this;
  }

  /**
   * Connects, and returns once the cluster is known.
   *
   * @throws UnavailableException if no contact point answers
   * @throws AuthException if a node refuses the credentials
   */
  public Session build() {
    if ((username == null) != (password == null)) {
      throw new IllegalStateException(
          "A user name and a password go together, but only one was given. Use credentials(name, password), or password(...) after a URI with a user.");
    }
    ConnectionSettings.Credentials credentials =
        username == null || password == null
            ? null
            : new ConnectionSettings.Credentials(username, password);
    List<InetSocketAddress> points =
        contactPoints.isEmpty() ? ContactPoints.parse("127.0.0.1") : List.copyOf(contactPoints);
    RequestSettings.Limits limits =
        new RequestSettings.Limits(
            maxRequests, maxTotalBytes, maxRequestBytes, maxPreparedStatements);
    return SessionView.connect(
        new SessionSettings(
            new ConnectionSettings(
                credentials,
                tls,
                lz4,
                protocolVersion,
                connectTimeout,
                heartbeatInterval,
                maxRequestsPerConnection,
                hostResolver),
            new ClusterSettings(
                points,
                keyspace,
                localDataCenter,
                localRack,
                addressTranslator,
                routingPolicy,
                maxReconnectDelay),
            new RequestSettings(
                defaults,
                limits,
                retryPolicy,
                speculationDelay.toNanos(),
                List.copyOf(listeners),
                callbackExecutor,
                new Codecs(codecs)),
            eventLoops,
            cursorKey));
  }

  /** Where it connects, and as whom. It shows no password or key. */
  @Override
  public String toString() {
    StringJoiner hosts = new StringJoiner(",");
    contactPoints.forEach(
        point ->
            hosts.add(HostAndPort.fromParts(point.getHostString(), point.getPort()).toString()));
    return SessionUri.SCHEME
        + (username == null ? "" : username + "@")
        + hosts
        + (keyspace == null ? "" : "/" + keyspace)
        + "?consistency="
        + defaults.consistency()
        + (tls == null ? "" : "&tls=true");
  }

  private static long within(String setting, long value, long min, long max) {
    if (value < min || value > max) {
      throw new IllegalArgumentException(
          setting + " must be between " + min + " and " + max + ", but is " + value + ".");
    }
    return value;
  }

  private static Duration sensible(String setting, Duration value) {
    if (value.compareTo(Duration.ofMillis(1)) < 0 || value.compareTo(Duration.ofDays(1)) > 0) {
      throw new IllegalArgumentException(
          setting + " must be between 1 ms and 1 day, but is " + value + ".");
    }
    return value;
  }
}
