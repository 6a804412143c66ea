package io.colonnade.driver.internal.request;

import io.colonnade.driver.Batch;
import io.colonnade.driver.InvalidQueryException;
import io.colonnade.driver.internal.cql.Traits;
import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.bytes.WireWriter;
import io.colonnade.protocol.message.Opcode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Several writes in one request. */
public final class BatchPayload extends Payload {
  private static final int MAX_MEMBERS = 65_535;

  private final Batch.Kind kind;
  private final List<Bound> members;
  private final boolean conditional;

  /** How many members have their preparation. */
  private int resolved;

  public BatchPayload(Batch.Kind kind, List<Bound> members) {
    if (members.size() > MAX_MEMBERS) {
      throw new InvalidQueryException(
          "A batch holds at most "
              + MAX_MEMBERS
              + " statements, but this one has "
              + members.size()
              + ".");
    }
    this.kind = kind;
    this.members = members;
    boolean anyConditional = false;
    for (Bound member : members) {
      anyConditional |= member.isConditional();
    }
    this.conditional = anyConditional;
  }

  @Override
  @Nullable CqlQuery resolve() {
    for (; resolved < members.size(); resolved++) {
      CqlQuery missing = members.get(resolved).resolve();
      if (missing != null) {
        return missing;
      }
    }
    return null;
  }

  @Override
  void adopt(CqlQuery query, Preparation preparation) {
    if (resolved < members.size()) {
      members.get(resolved++).adopt(query, preparation);
    } else {
      members.forEach(member -> member.adopt(query, preparation));
    }
  }

  @Override
  @Nullable CqlQuery queryWithId(byte[] id) {
    for (Bound member : members) {
      CqlQuery query = member.queryWithId(id);
      if (query != null) {
        return query;
      }
    }
    return null;
  }

  @Override
  void hideValues(Redaction text) {
    members.forEach(member -> member.hideValues(text));
  }

  @Override
  int statementCount() {
    return members.size();
  }

  @Override
  int opcode() {
    return Opcode.BATCH;
  }

  @Override
  void write(WireWriter out, ProtocolVersion version, Parameters parameters) {
    // The kinds are declared in the order of their codes.
    out.writeByte(kind.ordinal()).writeShort(members.size());
    for (Bound member : members) {
      member.writeAsMember(out);
    }
    parameters.writeHead(out, version, 0);
    parameters.writeTail(out);
  }

  @Override
  long size() {
    long size = 0;
    for (Bound member : members) {
      size += member.size();
    }
    return size;
  }

  @Override
  Traits.Kind kind() {
    return Traits.Kind.WRITE;
  }

  @Override
  boolean isConditional() {
    return conditional;
  }

  @Override
  boolean isIdempotent() {
    return kind != Batch.Kind.COUNTER && members.stream().allMatch(Bound::isIdempotent);
  }

  @Override
  boolean isRefusedWhole() {
    if (kind == Batch.Kind.LOGGED || members.isEmpty()) {
      return true;
    }
    Bound first = members.get(0);
    return first.token().isPresent()
        && members.stream()
            .allMatch(
                member ->
                    member.token().equals(first.token()) && member.table().equals(first.table()));
  }

  @Override
  @Nullable Bound leader() {
    return members.isEmpty() ? null : members.get(0);
  }

  @Override
  String describe() {
    return members.isEmpty() ? "BATCH" : "BATCH " + members.get(0).describe();
  }
}
