package io.colonnade.driver.internal.request;

import static java.util.Objects.requireNonNullElse;

import io.colonnade.driver.Options;
import io.colonnade.driver.PreparedStatement;
import io.colonnade.driver.internal.concurrent.GuardedFuture;
import io.colonnade.driver.internal.cql.Traits;
import io.colonnade.driver.internal.cql.UsingClause;
import io.colonnade.driver.internal.lane.Binder;
import io.colonnade.driver.internal.lane.Query;
import io.colonnade.driver.internal.lane.RowLayout;
import io.colonnade.driver.internal.result.Layout;
import io.colonnade.protocol.message.ColumnSpec;
import io.colonnade.protocol.message.Columns;
import io.colonnade.protocol.message.Prepared;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.UserType;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One statement's text, and its latest preparation. Thread-safe. */
public final class CqlQuery implements Query {
  private static final int MAX_SIZE_HINT = 4 << 10;

  private record Pending(int generation, CompletableFuture<Preparation> future) {}

  /** This statement with a marker added for a TTL or a timestamp. */
  record Variant(CqlQuery query, List<Integer> markers) {}

  private final String cql;
  private final Traits traits;
  private final Runner runner;
  private final AtomicReference<@Nullable Pending> pending = new AtomicReference<>();
  private final @Nullable Variant[] variants = new Variant[UsingClause.values().length];
  private volatile @Nullable Preparation preparation;

  // Hints and caches of immutable values, on which threads may race.
  private Layout lastColumns = Layout.EMPTY;
  private @Nullable String withoutLiterals;
  private int sizeHint = 16;
  private boolean recentlyUsed;

  CqlQuery(String cql, Runner runner) {
    this.cql = cql;
    this.traits = Traits.of(cql);
    this.runner = runner;
  }

  @Override
  public String cql() {
    return cql;
  }

  @Override
  public Binder binder() {
    return new Binder(this, sizeHint);
  }

  @Override
  public CompletableFuture<RowLayout> variables() {
    return prepared(Options.NONE, Preparation::variables);
  }

  @Override
  public CompletableFuture<RowLayout> columns() {
    return prepared(Options.NONE, Preparation::columns);
  }

  /** Prepares the statement unless it has been. */
  public CompletableFuture<PreparedStatement> describe(Options options) {
    return prepared(
        options,
        known ->
            new PreparedStatement(
                cql, known.variables().describe(), known.columns().describe(), known.idempotent()));
  }

  <T> CompletableFuture<T> prepared(Options options, Function<Preparation, T> reader) {
    Preparation known = current();
    if (known != null) {
      return new GuardedFuture<T>().completeAsync(() -> reader.apply(known), Runnable::run);
    }
    PreparePayload payload = new PreparePayload(this, runner.schemaGeneration());
    return runner.submit(payload, options, null, page -> reader.apply(payload.result()));
  }

  Traits traits() {
    return traits;
  }

  /** The preparation, unless there is none or the schema has changed since. */
  @Nullable Preparation current() {
    Preparation known = preparation;
    return known != null && known.generation() == runner.schemaGeneration() ? known : null;
  }

  /** Prepares the statement once for all the admitted requests that need it at this moment. */
  CompletableFuture<Preparation> prepareFor(Parameters waiting) {
    int generation = runner.schemaGeneration();
    Pending other = pending.get();
    if (other != null && other.generation() == generation && !other.future().isDone()) {
      return other.future();
    }
    PreparePayload payload = new PreparePayload(this, generation);
    CompletableFuture<Preparation> future =
        runner.submitInternal(payload, waiting, page -> payload.result());
    pending.set(new Pending(generation, future));
    return future;
  }

  Preparation install(Prepared prepared, int generation) {
    List<ColumnSpec> variables = prepared.variables().specs();
    Layout columns = layoutOf(prepared.resultColumns());
    Preparation fresh =
        new Preparation(
            generation,
            prepared.id(),
            requireNonNullElse(prepared.resultMetadataId(), new byte[0]),
            new Layout(prepared.variables(), runner.codecs()),
            columns,
            variables.isEmpty() ? "" : variables.get(0).keyspace(),
            prepared.partitionKeyIndexes(),
            traits.isIdempotent(variables),
            columns.size() > 0
                && !Traits.selectsAll(cql)
                && columns.specs().stream().noneMatch(spec -> hasUserType(spec.type())));
    preparation = fresh;
    return fresh;
  }

  /**
   * The server has said that the result's columns are not those of the preparation that was sent.
   */
  void onColumnsChanged(Preparation sent, byte[] newMetadataId, Layout columns) {
    preparation = sent.withColumns(newMetadataId, columns);
  }

  /** The same object for as long as the columns stay the same, since readers cache by it. */
  Layout layoutOf(Columns columns) {
    if (columns.size() == 0) {
      return Layout.EMPTY;
    }
    Layout last = lastColumns;
    if (last.size() != columns.size() || !last.specs().equals(columns.specs())) {
      last = new Layout(columns, runner.codecs());
      lastColumns = last;
    }
    return last;
  }

  Variant with(UsingClause clause) {
    Variant variant = variants[clause.ordinal()];
    if (variant == null) {
      UsingClause.Rewrite rewrite = clause.addMarker(cql);
      variant =
          new Variant(
              rewrite.markers().isEmpty() ? this : new CqlQuery(rewrite.cql(), runner),
              rewrite.markers());
      variants[clause.ordinal()] = variant;
    }
    return variant;
  }

  String withoutLiterals() {
    String text = withoutLiterals;
    if (text == null) {
      text = Traits.withoutLiterals(cql);
      withoutLiterals = text;
    }
    return text;
  }

  /** Follows the size of the values, but writes seldom, since many threads read this object. */
  void noteSize(int bytes) {
    int wanted = Math.min(bytes, MAX_SIZE_HINT);
    if (wanted > sizeHint || wanted + 64 < sizeHint / 2) {
      sizeHint = wanted;
    }
  }

  void markUsed() {
    if (!recentlyUsed) {
      recentlyUsed = true;
    }
  }

  /** Whether it was used since the last call of this method. */
  boolean takeUsedMark() {
    boolean used = recentlyUsed;
    recentlyUsed = false;
    return used;
  }

  private static boolean hasUserType(CqlType type) {
    return type instanceof UserType || type.children().stream().anyMatch(CqlQuery::hasUserType);
  }
}
