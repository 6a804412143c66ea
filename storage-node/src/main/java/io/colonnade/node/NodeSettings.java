package io.colonnade.node;

import com.google.common.net.HostAndPort;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** How one {@link Node} runs. Immutable, and checked as it is built. */
public final class NodeSettings {
  public static final int DEFAULT_PORT = 9042;
  public static final int DEFAULT_PEER_PORT = 7000;
  static final long MIN_MEMORY_BYTES = 32L << 20;

  private final Builder values;
  private final Path data;

  private NodeSettings(Builder values, Path data) {
    this.values = values;
    this.data = data;
  }

  public static Builder builder() {
    return new Builder();
  }

  public Builder toBuilder() {
    return new Builder(values);
  }

  public Path data() {
    return data;
  }

  public String listen() {
    return values.listen;
  }

  public int port() {
    return values.port;
  }

  public int peerPort() {
    return values.peerPort;
  }

  public OptionalInt adminPort() {
    return values.adminPort;
  }

  public List<String> seeds() {
    return values.seeds;
  }

  public Duration seedTimeout() {
    return values.seedTimeout;
  }

  public Optional<UUID> replaces() {
    return Optional.ofNullable(values.replaces);
  }

  public String datacenter() {
    return values.datacenter;
  }

  public String rack() {
    return values.rack;
  }

  public long memoryBytes() {
    return values.memoryBytes;
  }

  public int eventLoops() {
    return values.eventLoops;
  }

  public boolean hints() {
    return values.hints;
  }

  public boolean antiEntropy() {
    return values.antiEntropy;
  }

  public Security security() {
    return values.security;
  }

  static HostAndPort parseSeed(String seed) {
    try {
      HostAndPort parsed = HostAndPort.fromString(seed.strip()).withDefaultPort(DEFAULT_PEER_PORT);
      if (!parsed.getHost().isEmpty() && parsed.getPort() > 0) {
        return parsed;
      }
    } catch (IllegalArgumentException malformed) {
      throw badSeed(seed, malformed);
    }
    throw badSeed(seed, null);
  }

  private static IllegalArgumentException badSeed(String seed, @Nullable Throwable cause) {
    return new IllegalArgumentException(
        "A seed is HOST or HOST:PEER_PORT, but found '" + seed + "'.", cause);
  }

  /** Collects settings. Only {@link #data} has no default. */
  public static final class Builder {
    private @Nullable Path data;
    private String listen = "127.0.0.1";
    private int port = DEFAULT_PORT;
    private int peerPort = DEFAULT_PEER_PORT;
    private OptionalInt adminPort = OptionalInt.empty();
    private List<String> seeds = List.of();
    private Duration seedTimeout = Duration.ofMinutes(1);
    private @Nullable UUID replaces;
    private String datacenter = "datacenter1";
    private String rack = "rack1";
    private long memoryBytes = 1L << 30;
    private int eventLoops = Math.max(1, Runtime.getRuntime().availableProcessors() / 2);
    private boolean hints = true;
    private boolean antiEntropy = true;
    private Security security = Security.none();

    private Builder() {}

    private Builder(Builder other) {
      data = other.data;
      listen = other.listen;
      port = other.port;
      peerPort = other.peerPort;
      adminPort = other.adminPort;
      seeds = other.seeds;
      seedTimeout = other.seedTimeout;
      replaces = other.replaces;
      datacenter = other.datacenter;
      rack = other.rack;
      memoryBytes = other.memoryBytes;
      eventLoops = other.eventLoops;
      hints = other.hints;
      antiEntropy = other.antiEntropy;
      security = other.security;
    }

    /** The node's own folder, which is created if need be. */
    public Builder data(Path folder) {
      data = Objects.requireNonNull(folder);
      return this;
    }

    /** The host name or address by which clients and other nodes reach this one: 127.0.0.1. */
    public Builder listen(String host) {
      listen = named("The listen address", host);
      return this;
    }

    /** The port for clients: 9042. With 0, a free one is taken. */
    public Builder port(int number) {
      port = port("The port", number);
      return this;
    }

    /** The port for other nodes: 7000. With 0, a free one is taken. */
    public Builder peerPort(int number) {
      peerPort = port("The peer port", number);
      return this;
    }

    /** The HTTP port for health, metrics and the status page. There is none unless it is set. */
    public Builder adminPort(int number) {
      adminPort = OptionalInt.of(port("The admin port", number));
      return this;
    }

    /**
     * Running nodes, as {@code HOST} or {@code HOST:PEER_PORT}, through which a new node joins
     * their cluster. A new node with no seed but itself founds one. A node that has data ignores
     * them.
     */
    public Builder seeds(List<String> addresses) {
      addresses.forEach(NodeSettings::parseSeed);
      seeds = List.copyOf(addresses);
      return this;
    }

    /** How long a new node waits for a seed to answer: one minute. */
    public Builder seedTimeout(Duration timeout) {
      if (timeout.isNegative() || timeout.toDays() > 365) {
        throw new IllegalArgumentException(
            "The seed timeout must be from zero to a year, but is " + timeout + ".");
      }
      seedTimeout = timeout;
      return this;
    }

    /** Has a new node take the place, and the ranges, of the dead member with this host id. */
    public Builder replaces(UUID hostId) {
      replaces = Objects.requireNonNull(hostId);
      return this;
    }

    /** The node's data center: datacenter1. It is fixed once the node has joined. */
    public Builder datacenter(String name) {
      datacenter = named("The data center", name);
      return this;
    }

    /** The node's rack: rack1. It is fixed once the node has joined. */
    public Builder rack(String name) {
      rack = named("The rack", name);
      return this;
    }

    /** The budget for storage caches, write buffers and requests in flight: 1 GiB. */
    public Builder memoryBytes(long bytes) {
      if (bytes < MIN_MEMORY_BYTES) {
        throw new IllegalArgumentException(
            "A node needs at least 32 MiB of memory, but was given " + bytes + " bytes.");
      }
      memoryBytes = bytes;
      return this;
    }

    /** How many threads serve requests: half the cores. */
    public Builder eventLoops(int count) {
      if (count < 1 || count > 256) {
        throw new IllegalArgumentException(
            "A node has from 1 to 256 event loops, but was given " + count + ".");
      }
      eventLoops = count;
      return this;
    }

    /** Whether writes that a replica missed are kept, and sent when it returns: yes. */
    public Builder hints(boolean on) {
      hints = on;
      return this;
    }

    /** Whether replicas are compared and mended in the background: yes. */
    public Builder antiEntropy(boolean on) {
      antiEntropy = on;
      return this;
    }

    /** Passwords and TLS: none, which is only allowed on a loopback address. */
    public Builder security(Security settings) {
      security = Objects.requireNonNull(settings);
      return this;
    }

    public NodeSettings build() {
      if (data == null) {
        throw new IllegalArgumentException("A node needs a data folder, and none was given.");
      }
      if (port != 0 && port == peerPort) {
        throw new IllegalArgumentException(
            "The port and the peer port must differ, but both are " + port + ".");
      }
      return new NodeSettings(new Builder(this), data);
    }

    private static int port(String subject, int number) {
      if (number < 0 || number > 65_535) {
        throw new IllegalArgumentException(
            subject + " must be from 0 to 65535, but is " + number + ".");
      }
      return number;
    }

    private static String named(String subject, String name) {
      if (name.isBlank()) {
        throw new IllegalArgumentException(subject + " must not be blank.");
      }
      return name.strip();
    }
  }
}
