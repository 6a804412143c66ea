package io.colonnade.driver.internal.request;

import static java.util.Objects.requireNonNull;

import io.colonnade.driver.InvalidQueryException;
import io.colonnade.driver.Options;
import io.colonnade.driver.internal.cluster.Host;
import io.colonnade.driver.internal.cluster.Topology;
import io.colonnade.driver.internal.codec.Codecs;
import io.colonnade.driver.internal.cql.Traits;
import io.colonnade.driver.internal.lane.Binder;
import io.colonnade.driver.internal.result.Layout;
import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.bytes.BigEndian;
import io.colonnade.protocol.bytes.WireWriter;
import io.colonnade.protocol.message.Opcode;
import io.colonnade.protocol.message.QueryOptions;
import io.colonnade.protocol.message.Rows;
import io.colonnade.protocol.ring.Murmur3;
import io.netty.buffer.ByteBufUtil;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One statement with its values: prepared, or else sent as text with none. */
public final class Bound extends Payload {
  private static final int MAX_ID_BYTES = 40;

  private final CqlQuery query;
  private @Nullable Binder values;

  /** The Java values, until the markers' types are known. */
  private @Nullable JavaValues unbound;

  private @Nullable Preparation preparation;
  private boolean hasToken;
  private long token;
  private @Nullable Target target;

  /** Overrides routing by key: the replicas of a token, or else one node. */
  public record Target(long token, @Nullable UUID hostId) {}

  private Bound(CqlQuery query, @Nullable Binder values, @Nullable JavaValues unbound) {
    this.query = query;
    this.values = values;
    this.unbound = unbound;
  }

  /** A statement whose values are already bytes. */
  public static Bound of(Binder values) {
    return new Bound((CqlQuery) values.query(), values, null);
  }

  static Bound text(CqlQuery query) {
    return new Bound(query, null, null);
  }

  /** Binds the values now if the statement is prepared, and otherwise keeps a copy of them. */
  static Bound of(CqlQuery query, JavaValues values, Codecs codecs) {
    Preparation known = query.current();
    return known == null
        ? new Bound(query, null, values.snapshot(codecs))
        : of(values.bind(query, known.variables()), known);
  }

  static Bound of(Binder values, Preparation boundFor) {
    Bound bound = of(values);
    bound.adopt(bound.query, boundFor);
    return bound;
  }

  public Bound routedTo(Target newTarget) {
    target = newTarget;
    return this;
  }

  /** The same statement and values, for a request that may run on another loop. */
  public Bound copy() {
    Bound copy = new Bound(query, values, unbound);
    copy.preparation = preparation;
    copy.hasToken = hasToken;
    copy.token = token;
    copy.target = target;
    return copy;
  }

  /**
   * Prepares the statement if that is needed, and binds its values. Use it before any request has
   * this object.
   */
  public CompletableFuture<Bound> whenBound(Options options) {
    if (isText()) {
      return CompletableFuture.completedFuture(this);
    }
    return query.prepared(
        options,
        known -> {
          adopt(query, known);
          return this;
        });
  }

  /** Bytes that tell this statement and its bound values from all others. */
  public byte[] identity() {
    WireWriter out = new WireWriter().writeLongString(query.cql());
    return (values == null ? out : out.writeRaw(values.array(), 0, values.size())).toByteArray();
  }

  CqlQuery query() {
    return query;
  }

  @Nullable Preparation preparation() {
    return preparation;
  }

  @Nullable UUID pinnedHost() {
    return target == null ? null : target.hostId();
  }

  /** The token of the partition, if the values give its whole key. */
  public OptionalLong token() {
    return hasToken ? OptionalLong.of(token) : OptionalLong.empty();
  }

  List<Host> replicas(Topology topology) {
    if (preparation == null || (!hasToken && target == null)) {
      return List.of();
    }
    return topology.replicaHosts(preparation.keyspace(), target != null ? target.token() : token);
  }

  private boolean isText() {
    return values == null && unbound == null;
  }

  @Override
  @Nullable CqlQuery resolve() {
    if (isText()) {
      return null;
    }
    Preparation known = query.current();
    if (known == null) {
      return query;
    }
    adopt(query, known);
    return null;
  }

  @Override
  void adopt(CqlQuery prepared, Preparation fresh) {
    if (prepared != query || isText()) {
      return;
    }
    Preparation old = preparation;
    if (old != null
        && old.variables() != fresh.variables()
        && !fresh.variables().accepts(old.variables())) {
      throw new InvalidQueryException(
          "The types of "
              + table()
              + " changed after the statement's values were bound. Execute it again.");
    }
    if (unbound != null) {
      values = unbound.bind(query, fresh.variables());
      unbound = null;
    }
    if (old == null) {
      inspect(requireNonNull(values), fresh);
    }
    preparation = fresh;
  }

  /** Counts the values, and hashes the key where it lies among them. */
  private void inspect(Binder binder, Preparation fresh) {
    byte[] bytes = binder.array();
    int count = 0;
    for (int offset = 0; offset < binder.size(); offset = after(bytes, offset)) {
      count++;
    }
    JavaValues.checkCount(fresh.variables(), count);
    query.noteSize(binder.size());
    int[] keyIndexes = fresh.keyIndexes();
    if (keyIndexes.length == 1) {
      int offset = offsetOf(bytes, keyIndexes[0]);
      int length = BigEndian.getInt(bytes, offset);
      hasToken = length >= 0;
      token = hasToken ? Murmur3.token(bytes, offset + Integer.BYTES, length) : 0;
      return;
    }
    int[] offsets = new int[keyIndexes.length];
    hasToken = offsets.length > 0;
    for (int key = 0; key < offsets.length; key++) {
      offsets[key] = offsetOf(bytes, keyIndexes[key]);
      hasToken &= BigEndian.getInt(bytes, offsets[key]) >= 0;
    }
    token = hasToken ? Murmur3.tokenOfValues(bytes, offsets) : 0;
  }

  private static int offsetOf(byte[] cells, int index) {
    int offset = 0;
    for (int i = 0; i < index; i++) {
      offset = after(cells, offset);
    }
    return offset;
  }

  private static int after(byte[] cells, int offset) {
    return offset + Integer.BYTES + Math.max(0, BigEndian.getInt(cells, offset));
  }

  @Override
  @Nullable CqlQuery queryWithId(byte[] id) {
    return preparation != null && Arrays.equals(preparation.id(), id) ? query : null;
  }

  @Override
  void hideValues(Redaction text) {
    if (values == null || preparation == null) {
      return;
    }
    byte[] cells = values.array();
    boolean takesJson = Traits.takesJson(query.cql());
    int marker = 0;
    for (int offset = 0; offset < values.size(); offset = after(cells, offset), marker++) {
      int length = BigEndian.getInt(cells, offset);
      if (length > 0) {
        text.hideCell(
            preparation.variables(), marker, cells, offset + Integer.BYTES, length, takesJson);
      }
    }
  }

  @Override
  int opcode() {
    return isText() ? Opcode.QUERY : Opcode.EXECUTE;
  }

  @Override
  void write(WireWriter out, ProtocolVersion version, Parameters parameters) {
    Preparation known = preparation;
    if (known == null) {
      parameters.writeHead(out.writeLongString(query.cql()), version, 0);
    } else {
      boolean v5 = version == ProtocolVersion.V5;
      out.writeShortBytes(known.id());
      if (v5) {
        out.writeShortBytes(known.resultMetadataId());
      }
      boolean skipMetadata =
          !isConditional() && (v5 ? known.columns().size() > 0 : known.columnsFixed());
      parameters.writeHead(
          out,
          version,
          QueryOptions.FLAG_VALUES | (skipMetadata ? QueryOptions.FLAG_SKIP_METADATA : 0));
      writeValues(out, known);
    }
    parameters.writeTail(out);
  }

  void writeAsMember(WireWriter out) {
    Preparation known = preparation;
    if (known == null) {
      out.writeByte(0).writeLongString(query.cql()).writeShort(0);
    } else {
      writeValues(out.writeByte(1).writeShortBytes(known.id()), known);
    }
  }

  private void writeValues(WireWriter out, Preparation known) {
    Binder binder = requireNonNull(values);
    out.writeShort(known.variables().size()).writeRaw(binder.array(), 0, binder.size());
  }

  @Override
  Layout layoutOf(Rows rows) {
    Preparation known = preparation;
    if (known != null && rows.columns() == null) {
      return known.columns();
    }
    Layout layout = super.layoutOf(rows);
    byte[] newId = rows.newMetadataId();
    if (known != null && newId != null) {
      query.onColumnsChanged(known, newId, layout);
    }
    return layout;
  }

  @Override
  long size() {
    if (values != null) {
      return values.size() + (preparation == null ? MAX_ID_BYTES : preparation.id().length + 5L);
    }
    return unbound != null ? unbound.estimatedSize() : ByteBufUtil.utf8Bytes(query.cql()) + 7L;
  }

  @Override
  Traits.Kind kind() {
    return query.traits().kind();
  }

  @Override
  boolean isConditional() {
    return query.traits().isConditional();
  }

  @Override
  boolean isIdempotent() {
    return preparation != null ? preparation.idempotent() : query.traits().isIdempotent(List.of());
  }

  @Override
  boolean isRefusedWhole() {
    return !query.traits().mayTouchManyPartitions();
  }

  @Override
  Bound leader() {
    return this;
  }

  @Override
  String describe() {
    return query.withoutLiterals();
  }
}
