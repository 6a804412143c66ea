package io.colonnade.mapper;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.colonnade.driver.Replication;
import io.colonnade.driver.Session;
import io.colonnade.driver.internal.lane.Engine;
import io.colonnade.mapper.internal.dao.Dao;
import io.colonnade.mapper.internal.model.Conversions;
import io.colonnade.mapper.internal.model.EntityParser;
import io.colonnade.mapper.internal.model.JacksonFormat;
import io.colonnade.mapper.internal.model.Names;
import io.colonnade.mapper.internal.repository.LoggedBatch;
import io.colonnade.mapper.internal.repository.MapperSettings;
import io.colonnade.mapper.internal.repository.Repositories;
import io.colonnade.mapper.internal.schema.Schemas;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Maps classes to the tables of a session. It is thread-safe: make one and share it.
 *
 * <pre>{@code
 * Mapper mapper = Mapper.builder(session).keyspace("shop").createSchema(Replication.factor(3)).build();
 * Repository<Item> items = mapper.repository(Item.class);
 * }</pre>
 */
public final class Mapper {
  private final MapperSettings settings;
  private final Repositories repositories;

  private Mapper(MapperSettings settings) {
    this.settings = settings;
    this.repositories = new Repositories(settings);
  }

  /** Starts to describe a mapper. The options of a session's view are its defaults. */
  public static Builder builder(Session session) {
    return new Builder(requireNonNull(session, "session"));
  }

  /**
   * The repository of an annotated class. The first call for a class blocks while it checks the
   * class against its table, or creates or extends that table if the builder allowed it.
   *
   * @throws MappingException with all the problems that it found
   */
  public <T> Repository<T> repository(Class<T> type) {
    return repositories.get(type);
  }

  /**
   * The results of any {@code SELECT}, with one value for each {@code ?}. In the CQL, <code>
   * {keyspace}</code> stands for this mapper's keyspace.
   *
   * @param type an entity; any record or class, whose properties are matched to columns by name; or
   *     a type such as {@code String}, for a result with one column, whose nulls are left out
   */
  public <R> Results<R> query(Class<R> type, String cql, @Nullable Object... values) {
    return repositories.query(type, cql, values);
  }

  /**
   * Implements an interface whose methods are marked {@link Find}, {@link Save}, {@link Insert},
   * {@link Update}, {@link Delete} or {@link Query}. It blocks while it checks every method against
   * its entity and the server, so keep the result.
   *
   * <p>Each method may return a {@code CompletableFuture} of its result, and may end with an {@code
   * Option...} parameter. A method that only returns a {@code Repository<T>} needs no annotation,
   * and lets default methods do anything else.
   *
   * @throws MappingException with all the problems that it found
   */
  public <D> D dao(Class<D> type) {
    return Dao.create(type, repositories);
  }

  /** Starts a batch of writes to several entities. */
  public EntityBatch batch() {
    return new LoggedBatch(settings.session());
  }

  /** The CQL that creates the types and tables of these classes. Nothing is read or written. */
  public String schemaCql(Class<?>... types) {
    return Schemas.script(
        Arrays.stream(types)
            .map(type -> EntityParser.parse(type, settings.keyspace(), settings.conversions()))
            .toList());
  }

  /**
   * Describes a mapper. Unless it is told to create or extend the schema, a mapper only validates
   * it.
   */
  public static final class Builder {
    private static final Duration LONGEST_DEADLINE = Duration.ofDays(1);

    private final Session session;
    private final List<Converter<?, ?>> converters = new ArrayList<>();
    private @Nullable String keyspace;
    private boolean extendSchema;
    private @Nullable Replication replication;
    private @Nullable JsonFormat json;
    private Duration retryDeadline = Duration.ofSeconds(30);

    private Builder(Session session) {
      this.session = session;
      this.keyspace = session.defaultKeyspace().orElse(null);
    }

    /**
     * The keyspace of classes that name none, exactly as it is stored. The default is the
     * session's.
     */
    public Builder keyspace(String name) {
      if (!Names.isTableName(name)) {
        throw new IllegalArgumentException(
            "A keyspace's name is 1 to 48 ASCII letters, digits and underscores, but this is \""
                + name
                + "\".");
      }
      this.keyspace = name;
      return this;
    }

    /** As {@link #extendSchema}, and creates missing keyspaces with this replication. */
    public Builder createSchema(Replication replication) {
      this.replication = requireNonNull(replication, "replication");
      return extendSchema();
    }

    /**
     * Adds missing tables, columns, user types and fields to keyspaces that exist. It never drops
     * or changes anything, and many processes may do it at once.
     */
    public Builder extendSchema() {
      this.extendSchema = true;
      return this;
    }

    /**
     * Stores every value of the converter's type through it, inside collections and nested objects
     * too.
     */
    public Builder converter(Converter<?, ?> converter) {
      converters.add(requireNonNull(converter, "converter"));
      return this;
    }

    /**
     * Reads and writes {@link Json} properties. The default writes times as ISO-8601 and skips
     * unknown fields.
     */
    public Builder objectMapper(ObjectMapper objectMapper) {
      this.json = JacksonFormat.of(requireNonNull(objectMapper, "objectMapper"));
      return this;
    }

    /** As {@link #objectMapper}, for another JSON library. */
    public Builder json(JsonFormat format) {
      this.json = requireNonNull(format, "format");
      return this;
    }

    /**
     * How long {@link Repository#modify} starts again after conflicts, and how long a versioned
     * write that got no answer tries to find out its outcome. The default is 30 seconds.
     */
    public Builder retryDeadline(Duration deadline) {
      if (deadline.isNegative() || deadline.compareTo(LONGEST_DEADLINE) > 0) {
        throw new IllegalArgumentException(
            "A retry deadline is between zero and a day, but this is " + deadline + ".");
      }
      this.retryDeadline = deadline;
      return this;
    }

    /** The mapper. After {@link #createSchema}, its keyspace exists when this returns. */
    public Mapper build() {
      Conversions conversions = new Conversions(Engine.of(session).codecs(), converters, json);
      Schemas schemas = new Schemas(session, extendSchema, replication);
      if (keyspace != null) {
        schemas.createKeyspace(keyspace);
      }
      return new Mapper(new MapperSettings(session, keyspace, conversions, schemas, retryDeadline));
    }
  }
}
