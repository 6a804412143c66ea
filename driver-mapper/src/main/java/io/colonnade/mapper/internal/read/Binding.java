package io.colonnade.mapper.internal.read;

import static java.util.Objects.requireNonNull;

import io.colonnade.driver.CodecException;
import io.colonnade.driver.internal.lane.RowLayout;
import io.colonnade.driver.internal.lane.RowPage;
import io.colonnade.mapper.internal.model.Cell;
import io.colonnade.mapper.internal.model.Entity;
import io.colonnade.mapper.internal.model.Joined;
import io.colonnade.mapper.internal.model.Problems;
import io.colonnade.mapper.internal.model.Property;
import io.colonnade.mapper.internal.model.Role;
import io.colonnade.mapper.internal.model.Source;
import io.colonnade.mapper.internal.model.Struct;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Matches properties to the columns of one result layout. The sources that it makes are records,
 * whose fields the JIT compiler trusts as constants.
 */
final class Binding {
  private static final Source NOTHING = (from, row) -> null;

  private final RowLayout layout;
  private final Problems problems;

  Binding(RowLayout layout, Problems problems) {
    this.layout = layout;
    this.problems = problems;
  }

  /** The source of an entity, which gives null for rows that are only the remains of one. */
  Source entity(Entity entity) {
    Joined joined = entity.joined();
    Source builder =
        entity
            .struct()
            .builder(
                property ->
                    joined != null && property.role() == Role.SUPER_COLUMNS
                        ? superColumns(joined)
                        : column(property));
    int exists = layout.find(Entity.EXISTS_COLUMN);
    int writers = layout.find(Entity.WRITERS_COLUMN);
    if (joined != null) {
      return new IfPresent(exists, builder);
    }
    if (entity.version() != null && exists >= 0 && writers >= 0) {
      builder = new UnlessExpired(exists, writers, builder);
    }
    // A row that has only static columns comes back with no name.
    int name = entity.names().isEmpty() ? -1 : layout.find(entity.names().get(0).column());
    return name < 0 ? builder : new IfPresent(name, builder);
  }

  /** The source of a property, or null if it is not read. */
  @Nullable Source column(Property property) {
    if (property.role() == Role.TRANSIENT) {
      return null;
    }
    int index = layout.find(property.column());
    if (index >= 0) {
      return cell(property, index);
    }
    if (property.role() != Role.WRITE_TIME && property.role() != Role.REMAINING_TTL) {
      problems.add(
          property.label(),
          "the result has no column %s, only %s.\nSelect it, or map the result to a class without that property."
              .formatted(property.column(), names()));
    }
    return (from, row) -> property.absent();
  }

  /** The source of a value that is a row's only column. */
  Source single(Property value) {
    if (layout.size() != 1) {
      problems.add(
          value.label(),
          "it holds one column, but the result has "
              + names()
              + ".\nSelect one, or map the result to a record.");
      return NOTHING;
    }
    return cell(value, 0);
  }

  /** The source of a list with the values of several properties. */
  Source list(List<Property> properties) {
    List<Source> sources =
        properties.stream().map(property -> requireNonNull(column(property))).toList();
    return (from, row) -> sources.stream().map(source -> source.read(from, row)).toList();
  }

  private Source cell(Property property, int index) {
    try {
      return new CellSource(new Cell(property, layout.type(index), false), index);
    } catch (CodecException e) {
      problems.add(
          property.label(),
          "column %s of the result is %s, but the property is %s.\nChange the property's type, or select another column under that name."
              .formatted(layout.name(index), layout.type(index), property.typeName()));
      return NOTHING;
    }
  }

  private Source superColumns(Joined joined) {
    Property firstName = joined.names().get(0);
    return new SuperColumns(
        joined,
        layout.find(firstName.column()),
        structOrColumn(joined.nameStruct(), firstName),
        structOrColumn(
            joined.valueStruct(), joined.values().isEmpty() ? firstName : joined.values().get(0)));
  }

  private Source structOrColumn(@Nullable Struct struct, Property column) {
    return struct != null ? struct.builder(this::column) : requireNonNull(column(column));
  }

  private List<String> names() {
    return IntStream.range(0, layout.size()).mapToObj(layout::name).toList();
  }

  private record CellSource(Cell cell, int column) implements Source {
    @Override
    public @Nullable Object read(Object from, int row) {
      RowPage page = (RowPage) from;
      return cell.read(page.bytes(), page.offset(row, column), page.length(row, column));
    }
  }

  private record IfPresent(int column, Source source) implements Source {
    @Override
    public @Nullable Object read(Object from, int row) {
      return ((RowPage) from).length(row, column) < 0 ? null : source.read(from, row);
    }
  }

  /** Cells that a later write gave the remaining TTL can outlive their entity by a second. */
  private record UnlessExpired(int exists, int writers, Source source) implements Source {
    @Override
    public @Nullable Object read(Object from, int row) {
      RowPage page = (RowPage) from;
      return page.length(row, exists) < 0 && page.length(row, writers) >= 0
          ? null
          : source.read(from, row);
    }
  }

  /** Reads every row of the page, which holds one whole entity. */
  private record SuperColumns(Joined joined, int nameColumn, Source name, Source value)
      implements Source {
    @Override
    public Object read(Object from, int first) {
      RowPage page = (RowPage) from;
      Map<Object, Object> map = joined.newMap();
      for (int row = first; row < page.rowCount(); row++) {
        if (page.length(row, nameColumn) >= 0) {
          map.put(name.read(page, row), value.read(page, row));
        }
      }
      return map;
    }
  }
}
