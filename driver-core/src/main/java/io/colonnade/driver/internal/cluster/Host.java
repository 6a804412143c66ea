package io.colonnade.driver.internal.cluster;

import io.colonnade.driver.NodeInfo;
import io.colonnade.driver.internal.connection.Connection;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;

/** A node at one address, with a link from each event loop. A node that moves gets a new host. */
public final class Host {
  private final InetSocketAddress advertised;
  private final Link[] links;
  private volatile NodeInfo info;

  Host(NodeInfo info, InetSocketAddress advertised, List<Link> links) {
    this.info = info;
    this.advertised = advertised;
    this.links = links.toArray(new Link[0]);
  }

  public NodeInfo info() {
    return info;
  }

  public Link link(int loop) {
    return links[loop];
  }

  /** The address that the cluster knows it by, and names in events. */
  InetSocketAddress advertised() {
    return advertised;
  }

  void update(NodeInfo newInfo) {
    info = newInfo;
  }

  /** The connections that are open now. */
  List<Connection> connections() {
    List<Connection> open = new ArrayList<>();
    for (Link link : links) {
      Connection connection = link.connection();
      if (connection != null) {
        open.add(connection);
      }
    }
    return open;
  }

  /** Connects every loop now. The future completes when each has succeeded or failed once. */
  CompletableFuture<?> connectNow() {
    CompletableFuture<?>[] attempts = new CompletableFuture<?>[links.length];
    Arrays.setAll(
        attempts,
        i ->
            CompletableFuture.supplyAsync(links[i]::connectNow, links[i].loop())
                .thenCompose(Function.identity()));
    return CompletableFuture.allOf(attempts);
  }

  /** Runs an action on each link, on that link's loop. */
  void tell(Consumer<Link> action) {
    for (Link link : links) {
      link.loop().execute(() -> action.accept(link));
    }
  }
}
