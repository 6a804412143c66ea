package io.colonnade.node.internal.transport;

import io.colonnade.node.internal.cql.statement.ClientState;
import io.colonnade.node.internal.cql.statement.Reply;
import io.colonnade.protocol.message.Request;

/** What runs clients' statements. */
@FunctionalInterface
public interface Statements {
  /** Runs a QUERY, PREPARE, EXECUTE or BATCH on the client's loop, and replies on that loop. */
  void process(Request request, ClientState client, Reply reply);
}
