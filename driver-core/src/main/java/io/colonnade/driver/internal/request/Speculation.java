package io.colonnade.driver.internal.request;

import io.colonnade.driver.internal.cluster.Host;
import io.colonnade.driver.internal.connection.Connection;
import io.colonnade.driver.internal.connection.Exchange;
import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.bytes.WireWriter;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.message.Response;
import io.colonnade.protocol.message.ResponseExtras;

/** A second attempt of a request, made while the first is still under way. */
record Speculation(Request<?> request, Host host) implements Exchange {
  @Override
  public int opcode() {
    return request.opcode();
  }

  @Override
  public int flags() {
    return request.flags();
  }

  @Override
  public void write(WireWriter out, ProtocolVersion version) {
    request.payload().write(out, version, request.parameters);
  }

  @Override
  public boolean isAbandoned() {
    return request.isAbandoned();
  }

  @Override
  public void onResponse(Connection connection, ResponseExtras extras, Response response) {
    request.onSpeculationEnded();
    request.onAnswer(host, connection, extras, response);
  }

  @Override
  public void onUnreadable(CqlException cause) {
    onLost(true, cause);
  }

  @Override
  public void onLost(boolean written, Throwable cause) {
    request.onSpeculationEnded();
    request.onAttemptLost(host, written, cause);
  }
}
