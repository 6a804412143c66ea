package io.colonnade.node.internal.cql;

import static java.util.Objects.requireNonNull;

import io.colonnade.node.internal.cql.statement.Reply;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.message.Request;
import io.colonnade.protocol.message.Result;
import io.colonnade.protocol.message.Rows;
import java.util.Arrays;

/** Leaves out of an EXECUTE's rows the column metadata that the client has, or corrects it. */
record KnownMetadata(Request.Execute request, Reply reply) implements Reply {
  @Override
  public void onSuccess(Result result) {
    reply.onSuccess(result instanceof Rows rows ? adjust(rows) : result);
  }

  @Override
  public void onFailure(CqlException error) {
    reply.onFailure(error);
  }

  @Override
  public void warn(String warning) {
    reply.warn(warning);
  }

  private Rows adjust(Rows rows) {
    byte[] knownId = request.resultMetadataId();
    if (knownId != null && !Arrays.equals(knownId, requireNonNull(rows.columns()).id())) {
      return rows.withNewMetadataId();
    }
    return request.options().skipMetadata() ? rows.withoutMetadata() : rows;
  }
}
