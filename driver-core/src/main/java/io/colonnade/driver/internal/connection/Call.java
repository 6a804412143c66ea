package io.colonnade.driver.internal.connection;

import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.bytes.WireWriter;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.message.Request;
import io.colonnade.protocol.message.Response;
import io.colonnade.protocol.message.ResponseExtras;
import java.util.concurrent.CompletableFuture;

/**
 * An exchange of the driver's own, as a future. An ERROR response fails it with its {@code
 * CqlException}.
 */
final class Call extends CompletableFuture<Response> implements Exchange {
  private final Request request;

  Call(Request request) {
    this.request = request;
  }

  @Override
  public int opcode() {
    return request.opcode();
  }

  @Override
  public int flags() {
    return 0;
  }

  @Override
  public void write(WireWriter out, ProtocolVersion version) {
    request.write(out, version);
  }

  @Override
  public boolean isAbandoned() {
    return isDone();
  }

  @Override
  public void onResponse(Connection connection, ResponseExtras extras, Response response) {
    if (response instanceof Response.Failure failure) {
      completeExceptionally(failure.error());
    } else {
      complete(response);
    }
  }

  @Override
  public void onUnreadable(CqlException cause) {
    completeExceptionally(cause);
  }

  @Override
  public void onLost(boolean written, Throwable cause) {
    completeExceptionally(cause);
  }
}
