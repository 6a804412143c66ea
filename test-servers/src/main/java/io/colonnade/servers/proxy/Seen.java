package io.colonnade.servers.proxy;

import io.colonnade.protocol.message.QueryOptions;
import io.colonnade.protocol.message.Request;
import java.net.InetSocketAddress;

/**
 * A request that reached the proxy.
 *
 * @param node the real address that it was meant for
 * @param connection the number of the client's connection, counted from 1
 * @param cql the text of the statement, also of a prepared one, or of a batch's first; else empty
 */
public record Seen(InetSocketAddress node, int connection, Request request, String cql) {
  /** Whether it runs a statement or batch whose text contains this. A preparation runs nothing. */
  public boolean runs(String text) {
    return !(request instanceof Request.Prepare) && cql.contains(text);
  }

  /** The consistency, timestamp and the rest of a request that runs something. */
  public QueryOptions options() {
    if (request instanceof Request.Execute execute) {
      return execute.options();
    }
    return request instanceof Request.Batch batch
        ? batch.options()
        : ((Request.Query) request).options();
  }
}
