package io.colonnade.mapper.internal.repository;

import io.colonnade.driver.internal.lane.Engine;
import io.colonnade.driver.internal.lane.Query;
import io.colonnade.mapper.internal.model.Entity;
import io.colonnade.mapper.internal.model.Property;
import io.colonnade.mapper.internal.write.Cql;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The statements for each shape of slice of one table, made on first use. */
final class SliceQueries {
  enum Verb {
    SELECT,
    SELECT_REVERSED,
    COUNT,
    DELETE
  }

  /**
   * What decides a slice's CQL.
   *
   * @param equalParts how many leading parts of the key are given
   * @param lowerParts how many of the following parts the lower bound has, or 0 for no bound
   */
  record Shape(
      Verb verb,
      int equalParts,
      int lowerParts,
      boolean lowerIncluded,
      int upperParts,
      boolean upperIncluded) {}

  private final Engine engine;
  private final Entity entity;
  private final String selectors;
  private final Map<Shape, Query> queries = new ConcurrentHashMap<>();

  SliceQueries(Engine engine, Entity entity, String selectors) {
    this.engine = engine;
    this.entity = entity;
    this.selectors = selectors;
  }

  /**
   * The statement's markers are the key, the lower bound, the upper bound and, to select, the
   * limit.
   */
  Query get(Shape shape) {
    Query known = queries.get(shape);
    return known != null
        ? known
        : queries.computeIfAbsent(shape, unused -> engine.query(cql(shape)));
  }

  private String cql(Shape shape) {
    String rows =
        " FROM "
            + entity.tableCql()
            + Cql.where(entity.fullKey().subList(0, shape.equalParts()))
            + bound(shape, shape.lowerParts(), shape.lowerIncluded() ? ">=" : ">")
            + bound(shape, shape.upperParts(), shape.upperIncluded() ? "<=" : "<");
    Property firstName = entity.names().get(0);
    return switch (shape.verb()) {
      case SELECT -> "SELECT " + selectors + rows + " LIMIT ?";
      case SELECT_REVERSED ->
          "SELECT "
              + selectors
              + rows
              + " ORDER BY "
              + Cql.name(firstName)
              + (firstName.descending() ? " ASC" : " DESC")
              + " LIMIT ?";
      case COUNT -> "SELECT count(" + Cql.name(firstName) + ")" + rows;
      case DELETE -> "DELETE" + rows;
    };
  }

  /** CQL refuses to mix a tuple of columns and a lone one in the two bounds of a range. */
  private String bound(Shape shape, int parts, String operator) {
    if (parts == 0) {
      return "";
    }
    String names =
        Cql.names(entity.fullKey().subList(shape.equalParts(), shape.equalParts() + parts));
    return (Math.max(shape.lowerParts(), shape.upperParts()) > 1
            ? " AND (%s) %s (%s)"
            : " AND %s %s %s")
        .formatted(names, operator, Cql.markers(parts));
  }
}
