package io.colonnade.node.internal.messaging;

import java.util.function.Consumer;

/**
 * Hears the outcome of a request: exactly one call for each, on the loop that sent it, and never
 * before {@link Messenger#request} returns. One handler may serve requests to several peers; {@code
 * from} is the very object that the request was sent to.
 */
public interface ReplyHandler<R> {
  void onReply(Peer from, R reply);

  void onFailure(Peer from, Failure failure);

  /** For a request to one peer. */
  static <R> ReplyHandler<R> of(Consumer<R> onReply, Consumer<Failure> onFailure) {
    return new ReplyHandler<>() {
      @Override
      public void onReply(Peer from, R reply) {
        onReply.accept(reply);
      }

      @Override
      public void onFailure(Peer from, Failure failure) {
        onFailure.accept(failure);
      }
    };
  }
}
