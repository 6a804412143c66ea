package io.colonnade.node.internal.cql.modify;

import static io.colonnade.protocol.error.CqlException.invalid;

import io.colonnade.node.internal.cql.function.Generator;
import io.colonnade.node.internal.cql.term.Elements;
import io.colonnade.node.internal.cql.term.Inputs;
import io.colonnade.node.internal.cql.value.Values;
import io.colonnade.node.internal.data.RowBuilder;
import io.colonnade.node.internal.data.Stamp;
import io.colonnade.node.internal.schema.Column;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes the cells of one request, with the stamps of whichever statement it is at. */
final class Writer {
  /** IN lists multiply what a request writes, so its size on the wire is no bound. */
  private static final long MAX_BYTES = 128 << 20;

  private static final int BYTES_PER_CELL = 64;

  private final long timestamp;
  private final long nowSeconds;
  private final boolean conditional;
  private final Map<Counter, Long> counted = new HashMap<>();
  private Stamp write = Stamp.NONE;
  private long bytes;
  private long listElements;
  private long counterSteps;

  private record Counter(RowBuilder row, int column) {}

  /**
   * @param timestamp for statements that name none
   * @param conditional whether that is a Paxos ballot's timestamp, which no statement overrides
   */
  Writer(long timestamp, long nowSeconds, boolean conditional) {
    this.timestamp = timestamp;
    this.nowSeconds = nowSeconds;
    this.conditional = conditional;
  }

  void begin(Attributes attributes, Inputs inputs) {
    long chosen = conditional ? timestamp : attributes.timestamp(inputs, timestamp);
    write = Stamp.write(chosen, attributes.ttl(inputs), nowSeconds);
  }

  long nowSeconds() {
    return nowSeconds;
  }

  /** Accounts for a row or a range, before it is made. */
  void spend(int size) {
    bytes += BYTES_PER_CELL + size;
    if (bytes > MAX_BYTES) {
      throw invalid("The request writes more than " + (MAX_BYTES >> 20) + " MiB. Split it");
    }
  }

  void mark(RowBuilder row) {
    row.marker(write);
  }

  /** Sets a column of one cell, or with null deletes a column of any kind. */
  void put(RowBuilder row, Column column, byte @Nullable [] value) {
    spend(value == null ? 0 : value.length);
    if (value == null) {
      row.delete(column, deletion());
    } else {
      row.put(column, value, write);
    }
  }

  /**
   * Adds to a counter. Two cells in one place would merge rather than add up, so each step writes
   * the total so far under a higher timestamp, which the coordinator replaces anyway.
   */
  void count(RowBuilder row, Column column, long step) {
    spend(Long.BYTES);
    long total = counted.merge(new Counter(row, column.id()), step, Long::sum);
    row.put(column, Values.ofLong(total), Stamp.write(++counterSteps, 0, nowSeconds));
  }

  /** Sets one element, or with null deletes it. */
  void putElement(RowBuilder row, Column column, byte[] path, byte @Nullable [] value) {
    spend(path.length + (value == null ? 0 : value.length));
    if (value == null) {
      row.deleteElement(column, path, deletion());
    } else {
      row.putElement(column, path, value, write);
    }
  }

  /** Removes what a multi-cell column held before, but not what this statement puts into it. */
  void clear(RowBuilder row, Column column) {
    spend(0);
    row.delete(column, justBefore());
  }

  /** Adds all the elements or fields of a value; those of a list at its front or its end. */
  void putAll(RowBuilder row, Column column, byte[] value, boolean atFront, Generator generator) {
    Elements.split(
        column.type(),
        value,
        count -> listPaths(count, atFront, generator),
        (path, part) -> putElement(row, column, path, part));
  }

  Stamp deletion() {
    return Stamp.deletion(write.timestamp(), nowSeconds);
  }

  /** For partitions and ranges, which in a conditional batch spare the batch's own writes. */
  Stamp wideDeletion() {
    return conditional ? justBefore() : deletion();
  }

  private Stamp justBefore() {
    return Stamp.deletion(write.timestamp() - 1, nowSeconds);
  }

  /**
   * Later appends get higher paths and later prepends lower ones. Conditional writes take the time
   * from their ballot, so that they keep their order whatever the coordinators' clocks say.
   */
  private List<byte[]> listPaths(int count, boolean atFront, Generator generator) {
    long first = conditional ? listElements : generator.reserveTicks(count);
    listElements += count;
    int sign = atFront ? -1 : 1;
    List<byte[]> paths = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      long step = sign * (first + (atFront ? count - 1 - i : i));
      paths.add(
          conditional
              ? Elements.listPath(sign * timestamp * Generator.TICKS_PER_MICRO, step)
              : Elements.listPath(step, generator.signature()));
    }
    return paths;
  }
}
