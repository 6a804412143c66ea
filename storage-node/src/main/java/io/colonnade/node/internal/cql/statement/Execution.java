package io.colonnade.node.internal.cql.statement;

import io.colonnade.node.internal.cql.function.Generator;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.schema.Schema;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.message.QueryOptions;
import io.colonnade.protocol.message.Result;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One run of a statement: all that it is given, and where its outcome goes. */
public final class Execution implements Reply {
  private final ClientState client;
  private final Schema schema;
  private final QueryOptions options;
  private final byte[] @Nullable [] values;
  private final Generator generator;
  private final Reply reply;

  public Execution(
      ClientState client,
      Schema schema,
      QueryOptions options,
      byte[] @Nullable [] values,
      Generator generator,
      Reply reply) {
    this.client = client;
    this.schema = schema;
    this.options = options;
    this.values = values;
    this.generator = generator;
    this.reply = reply;
  }

  public ClientState client() {
    return client;
  }

  /** The schema as it was when the request arrived. */
  public Schema schema() {
    return schema;
  }

  public QueryOptions options() {
    return options;
  }

  /** One for each marker, in order: null, {@link QueryOptions#UNSET} or valid for its type. */
  public byte[] @Nullable [] values() {
    return values;
  }

  public Generator generator() {
    return generator;
  }

  /** The time at which to judge expiry. Ask once for each request. */
  public long nowSeconds() {
    int given = options.nowInSeconds();
    return given == QueryOptions.NO_NOW ? generator.clock().nowSeconds() : given;
  }

  /** The timestamp of writes that name none. Ask once for each request. */
  public long timestamp() {
    long given = options.timestamp();
    return given == QueryOptions.NO_TIMESTAMP ? generator.nextMicros() : given;
  }

  /** A callback that goes on with {@code next}, and fails this execution if either step fails. */
  public <T> Callback<T> then(Consumer<T> next) {
    return Callback.of(
        value -> {
          try {
            next.accept(value);
          } catch (RuntimeException e) {
            onFailure(CqlException.from(e));
          }
        },
        this::onFailure);
  }

  @Override
  public void warn(String warning) {
    reply.warn(warning);
  }

  @Override
  public void onSuccess(Result result) {
    reply.onSuccess(result);
  }

  @Override
  public void onFailure(CqlException error) {
    reply.onFailure(error);
  }
}
