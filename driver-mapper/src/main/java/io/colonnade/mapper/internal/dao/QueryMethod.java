package io.colonnade.mapper.internal.dao;

import com.google.common.reflect.TypeToken;
import io.colonnade.driver.CodecException;
import io.colonnade.driver.InvalidQueryException;
import io.colonnade.driver.Options;
import io.colonnade.driver.Ttl;
import io.colonnade.driver.internal.cql.Traits;
import io.colonnade.driver.internal.cql.UsingClause;
import io.colonnade.driver.internal.lane.Binder;
import io.colonnade.driver.internal.lane.Engine;
import io.colonnade.driver.internal.lane.Query;
import io.colonnade.driver.internal.lane.RowLayout;
import io.colonnade.driver.internal.lane.RowPage;
import io.colonnade.mapper.MappingException;
import io.colonnade.mapper.Results;
import io.colonnade.mapper.Slice;
import io.colonnade.mapper.internal.model.Cell;
import io.colonnade.mapper.internal.model.EntityParser;
import io.colonnade.mapper.internal.model.Names;
import io.colonnade.mapper.internal.model.Problems;
import io.colonnade.mapper.internal.model.Property;
import io.colonnade.mapper.internal.model.Structs;
import io.colonnade.mapper.internal.read.Calls;
import io.colonnade.mapper.internal.read.Decoder;
import io.colonnade.mapper.internal.read.Decoders;
import io.colonnade.mapper.internal.read.RowQuery;
import io.colonnade.mapper.internal.read.RowResults;
import io.colonnade.mapper.internal.repository.MapperSettings;
import io.colonnade.mapper.internal.repository.Repositories;
import io.colonnade.mapper.internal.repository.TableRepository;
import io.colonnade.mapper.internal.write.Cql;
import io.colonnade.protocol.types.CqlType;
import java.lang.reflect.Parameter;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A DAO method that runs CQL. The server checks the statement, and its markers and columns are
 * matched to the method.
 */
final class QueryMethod {
  /** A marker, and the parameter that it takes. */
  private record Marker(int parameter, Cell cell) {}

  private final Signature signature;

  private final MapperSettings settings;
  private final Engine engine;
  private final @Nullable TableRepository<?> repository;
  private final Query query;
  private final List<Marker> markers;

  QueryMethod(Signature signature, String cql, Repositories repositories) {
    this.signature = signature;

    this.settings = repositories.settings();
    this.engine = Engine.of(settings.session());
    Class<?> element = signature.element().getRawType();
    this.repository = EntityParser.isEntity(element) ? repositories.get(element) : null;
    this.query =
        engine.query(
            repository == null
                ? Cql.expand(cql, settings.keyspace(), null)
                : Cql.expand(cql, repository.entity().keyspace(), repository.entity()));
    try {
      this.markers = match(engine.block(query::variables));
    } catch (InvalidQueryException e) {
      throw signature.refuse("the server refused its statement. " + e.getMessage());
    }
  }

  DaoCall call() {
    return Traits.of(query.cql()).kind() == Traits.Kind.READ ? select() : write();
  }

  private DaoCall write() {
    if (!signature.returns(Void.class) && !signature.returns(Boolean.class)) {
      throw signature.refuse(
          "only a SELECT has rows to return. Return void, or boolean for whether a condition held.");
    }
    Options writes = settings.session().options().with(signature.writes());
    boolean runsUserCode =
        markers.stream().anyMatch(marker -> marker.cell().property().runsUserCode());
    UsingClause.Rewrite withTtl = UsingClause.TTL.addMarker(query.cql());
    Query expiring = engine.query(withTtl.cql());
    return (values, given) -> {
      Options options = writes.with(given);
      Ttl ttl = options.ttl();
      Supplier<Binder> binder =
          () -> ttl == null ? bind(values) : bind(expiring, values, withTtl.markers(), ttl);
      return signature.complete(
          engine,
          () ->
              Calls.start(
                  engine,
                  runsUserCode,
                  () -> engine.send(binder.get(), options, RowPage::wasApplied)));
    };
  }

  private DaoCall select() {
    if (signature.returns(Void.class) || signature.returns(Slice.class)) {
      throw signature.refuse(
          "a SELECT returns a List, a Stream, an Optional, Results or one value.");
    }
    RowLayout columns = engine.block(query::columns);
    Function<RowQuery, Results<?>> results;
    try {
      results = repository != null ? ofEntities(repository, columns) : ofType(columns);
    } catch (MappingException e) {
      throw signature.refuse("its result does not fit. " + e.getMessage());
    }
    Options reads =
        (repository != null ? repository.readOptions() : settings.session().options())
            .with(signature.reads());
    Function<Results<?>, Object> reader = signature.reader();
    return (values, options) ->
        reader.apply(results.apply(RowQuery.of(engine, () -> bind(values), reads.with(options))));
  }

  private Function<RowQuery, Results<?>> ofEntities(
      TableRepository<?> entities, RowLayout columns) {
    entities.check(columns);
    return entities.with(signature.reads(), Options.NONE)::results;
  }

  private Function<RowQuery, Results<?>> ofType(RowLayout columns) {
    Decoder<?> decoder = Decoders.ofType(signature.element(), settings.conversions());
    decoder.check(columns);
    return rows -> new RowResults<>(engine, rows, decoder);
  }

  private Binder bind(Object[] values) {
    return bind(query, values, List.of(), Ttl.NONE);
  }

  /** Binds the parameters, with the TTL among them at the given positions. */
  private Binder bind(Query statement, Object[] values, List<Integer> ttlPositions, Ttl ttl) {
    Binder out = statement.binder();
    Iterator<Marker> own = markers.iterator();
    for (int position = 0; position < markers.size() + ttlPositions.size(); position++) {
      if (ttlPositions.contains(position)) {
        out.addInt(ttl.seconds());
      } else {
        Marker marker = own.next();
        marker.cell().add(marker.cell().property().unwrap(values[marker.parameter()]), out);
      }
    }
    return out;
  }

  private List<Marker> match(RowLayout variables) {
    List<String> names = IntStream.range(0, variables.size()).mapToObj(variables::name).toList();
    // The server names a ? after its column, so only the text shows whether the markers have names.
    boolean named =
        names.stream()
            .allMatch(
                name ->
                    Pattern.compile("(?i):\"?" + Pattern.quote(name)).matcher(query.cql()).find());
    List<Integer> parameters =
        IntStream.range(0, names.size())
            .mapToObj(i -> named ? parameterNamed(names.get(i), names) : i)
            .toList();
    int used = Set.copyOf(parameters).size();
    if (used != signature.parameters().size()) {
      throw signature.refuse(
          "its statement takes %d values, but it has %d parameters."
              .formatted(used, signature.parameters().size()));
    }
    return IntStream.range(0, names.size())
        .mapToObj(i -> marker(parameters.get(i), names.get(i), variables.type(i)))
        .toList();
  }

  private int parameterNamed(String marker, List<String> all) {
    Parameter[] parameters = signature.method().getParameters();
    for (int i = 0; i < signature.parameters().size(); i++) {
      if (parameters[i].getName().equalsIgnoreCase(marker)
          || Names.snakeCase(parameters[i].getName()).equals(marker)) {
        return i;
      }
    }
    if (Set.copyOf(all).size() == 1 && parameters.length > 0 && !parameters[0].isNamePresent()) {
      return 0;
    }
    throw signature.refuse(
        "no parameter is named as the marker :"
            + marker
            + ". Compile with -parameters to keep their names, or use ? markers.");
  }

  private Marker marker(int parameter, String name, CqlType type) {
    Problems problems = new Problems();
    TypeToken<?> javaType = signature.parameters().get(parameter);
    Property value =
        new Structs(settings.conversions(), problems).value(signature.label(), name, javaType);
    problems.throwIfAny(signature.method().getDeclaringClass());
    try {
      return new Marker(parameter, new Cell(value, type, false));
    } catch (CodecException e) {
      throw signature.refuse(
          "the marker %s is %s, but parameter %d is %s."
              .formatted(name, type, parameter + 1, Names.simple(javaType)));
    }
  }
}
