package io.colonnade.servers.proxy;

import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.message.Response;
import io.colonnade.protocol.message.Rows;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** What the proxy does with a request in place of passing it on. */
@FunctionalInterface
public interface Fault {
  /** One request on its way, and the things that can be done with it. */
  interface Passage {
    Frame request();

    /** Sends the request to the node, and gives its reply to the handler and not to the client. */
    void forward(Consumer<Frame> onReply);

    /** Sends a frame to the client. */
    void reply(Frame frame);

    /** Closes the client's connection and the node's. */
    void cut();
  }

  void apply(Passage passage);

  /** No fault. */
  static Fault none() {
    return passage -> passage.forward(passage::reply);
  }

  /** The node never sees the request, and the client hears nothing. */
  static Fault dropRequest() {
    return passage -> {};
  }

  /** The node runs the request, and the client hears nothing. */
  static Fault dropReply() {
    return passage -> passage.forward(reply -> {});
  }

  /** The connection ends before the node sees the request. */
  static Fault cutBeforeRequest() {
    return Passage::cut;
  }

  /** The node runs the request, and the connection ends in place of the reply. */
  static Fault cutBeforeReply() {
    return passage -> passage.forward(reply -> passage.cut());
  }

  /** The reply comes late, and others overtake it. */
  static Fault delayReply(Duration delay) {
    Executor later =
        CompletableFuture.delayedExecutor(delay.toNanos(), TimeUnit.NANOSECONDS, Runnable::run);
    return passage -> passage.forward(reply -> later.execute(() -> passage.reply(reply)));
  }

  /** The reply waits until the test completes the future. */
  static Fault holdReply(CompletableFuture<?> release) {
    return passage -> passage.forward(reply -> release.thenRun(() -> passage.reply(reply)));
  }

  /** The node never sees the request, and the client gets this error. */
  static Fault refuse(CqlException error) {
    return passage -> passage.reply(passage.request().with(new Response.Failure(error)));
  }

  /** The node runs the request, and the client gets this error all the same. */
  static Fault failAfterRunning(CqlException error) {
    return rewriteReply(reply -> reply.with(new Response.Failure(error)));
  }

  /** The client gets a changed reply. */
  static Fault rewriteReply(UnaryOperator<Frame> rewrite) {
    return passage -> passage.forward(reply -> passage.reply(rewrite.apply(reply)));
  }

  /** The client gets no rows, and is told to go on from this paging state. */
  static Fault emptyPage(byte[] pagingState) {
    return rewriteReply(
        reply -> {
          Rows rows = (Rows) reply.response();
          return reply.with(
              new Rows(
                  rows.columns(),
                  rows.columnCount(),
                  rows.newMetadataId(),
                  pagingState,
                  0,
                  new byte[0],
                  0,
                  0));
        });
  }
}
