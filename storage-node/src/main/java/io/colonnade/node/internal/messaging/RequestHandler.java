package io.colonnade.node.internal.messaging;

/**
 * Serves one verb, on whichever event loop the request arrived. A request may arrive twice. An
 * exception thrown here reaches the sender as {@link Failure.Kind#ERROR}.
 */
@FunctionalInterface
public interface RequestHandler<Q, R> {
  void handle(Q request, Exchange<R> exchange);
}
