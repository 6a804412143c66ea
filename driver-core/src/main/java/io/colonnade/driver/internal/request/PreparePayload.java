package io.colonnade.driver.internal.request;

import io.colonnade.driver.ColonnadeException;
import io.colonnade.driver.internal.cql.Traits;
import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.bytes.WireWriter;
import io.colonnade.protocol.message.Opcode;
import io.colonnade.protocol.message.Prepared;
import io.netty.buffer.ByteBufUtil;
import org.jspecify.annotations.Nullable;

/** The preparation of one statement. */
final class PreparePayload extends Payload {
  private final CqlQuery query;
  private final int generation;
  private @Nullable Preparation result;

  PreparePayload(CqlQuery query, int generation) {
    this.query = query;
    this.generation = generation;
  }

  void accept(Prepared prepared) {
    result = query.install(prepared, generation);
  }

  Preparation result() {
    if (result == null) {
      throw new ColonnadeException("The node answered a preparation with something else.");
    }
    return result;
  }

  @Override
  Traits.Kind kind() {
    return Traits.Kind.READ;
  }

  @Override
  int opcode() {
    return Opcode.PREPARE;
  }

  @Override
  void write(WireWriter out, ProtocolVersion version, Parameters parameters) {
    new io.colonnade.protocol.message.Request.Prepare(query.cql(), null).write(out, version);
  }

  @Override
  long size() {
    return ByteBufUtil.utf8Bytes(query.cql());
  }

  @Override
  boolean isIdempotent() {
    return true;
  }

  @Override
  String describe() {
    return "PREPARE " + query.withoutLiterals();
  }
}
