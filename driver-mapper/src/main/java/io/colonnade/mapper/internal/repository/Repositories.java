package io.colonnade.mapper.internal.repository;

import com.google.common.reflect.TypeToken;
import io.colonnade.driver.Statement;
import io.colonnade.driver.internal.lane.Engine;
import io.colonnade.mapper.Results;
import io.colonnade.mapper.internal.model.EntityParser;
import io.colonnade.mapper.internal.read.Decoder;
import io.colonnade.mapper.internal.read.Decoders;
import io.colonnade.mapper.internal.read.RowQuery;
import io.colonnade.mapper.internal.read.RowResults;
import io.colonnade.mapper.internal.write.Cql;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One mapper's repositories and decoders, each built once. */
public final class Repositories {
  private final MapperSettings settings;
  private final Engine engine;
  private final Map<Class<?>, TableRepository<?>> repositories = new ConcurrentHashMap<>();
  private final Map<Class<?>, Decoder<?>> decoders = new ConcurrentHashMap<>();

  public Repositories(MapperSettings settings) {
    this.settings = settings;
    this.engine = Engine.of(settings.session());
  }

  public MapperSettings settings() {
    return settings;
  }

  /** The class's repository. The first call for a class blocks. */
  @SuppressWarnings("unchecked") // Each is stored under its own class.
  public <T> TableRepository<T> get(Class<T> type) {
    TableRepository<?> known = repositories.get(type);
    if (known == null) {
      // Built outside the map's lock, which an event loop may need. Two racing builds do no harm.
      TableRepository<T> built = TableRepository.of(type, settings);
      known = repositories.computeIfAbsent(type, unused -> built);
    }
    return (TableRepository<T>) known;
  }

  /** The results of a user's CQL, as any class. */
  @SuppressWarnings("unchecked") // Each decoder is stored under its own class.
  public <R> Results<R> query(Class<R> type, String cql, @Nullable Object[] values) {
    if (EntityParser.isEntity(type)) {
      return get(type).query(cql, values);
    }
    Decoder<R> decoder =
        (Decoder<R>)
            decoders.computeIfAbsent(
                type, unused -> Decoders.ofType(TypeToken.of(type), settings.conversions()));
    Statement statement = Statement.of(Cql.expand(cql, settings.keyspace(), null), values);
    return new RowResults<>(engine, RowQuery.of(settings.session(), statement), decoder);
  }
}
