package io.colonnade.node.internal.cql.statement;

import io.colonnade.node.internal.env.Loop;
import io.colonnade.protocol.ProtocolVersion;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** What the node remembers of one connection. Confined to the connection's loop. */
public final class ClientState {
  private final Loop loop;
  private final ProtocolVersion version;
  private final InetSocketAddress clientAddress;
  private final InetSocketAddress localAddress;
  private @Nullable String role;
  private @Nullable String keyspace;

  public ClientState(
      Loop loop,
      ProtocolVersion version,
      InetSocketAddress clientAddress,
      InetSocketAddress localAddress) {
    this.loop = loop;
    this.version = version;
    this.clientAddress = clientAddress;
    this.localAddress = localAddress;
  }

  public Loop loop() {
    return loop;
  }

  public ProtocolVersion version() {
    return version;
  }

  public InetSocketAddress clientAddress() {
    return clientAddress;
  }

  /** The node's own end of the connection. */
  public InetSocketAddress localAddress() {
    return localAddress;
  }

  /** The role that logged in, or null if authentication is off and all is allowed. */
  public @Nullable String role() {
    return role;
  }

  public void logIn(String newRole) {
    role = newRole;
  }

  /** The keyspace of the last USE. */
  public @Nullable String keyspace() {
    return keyspace;
  }

  public void use(String newKeyspace) {
    keyspace = newKeyspace;
  }
}
