package io.colonnade.node.internal.transport;

import io.colonnade.node.internal.cql.statement.ClientState;
import io.colonnade.node.internal.cql.statement.Reply;
import io.colonnade.node.internal.cql.system.TracedReply;
import io.colonnade.protocol.message.Request;

/** What records the statements that clients ask to have traced. */
@FunctionalInterface
public interface Tracer {
  /** Returns a reply that records the outcome under its id, and then passes it on. */
  TracedReply begin(Request request, ClientState client, Reply reply);
}
