package io.colonnade.node.internal.replica.layout;

import io.colonnade.node.internal.data.Findings;
import io.colonnade.node.internal.data.Partition;
import io.colonnade.node.internal.data.PartitionKey;
import io.colonnade.node.internal.data.Position;
import io.colonnade.node.internal.data.ReadCommand;
import io.colonnade.node.internal.data.TokenRange;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.node.internal.storage.Space;
import io.colonnade.node.internal.storage.StoreReader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs one read command against the store. Replicas that hold the same data find the same. */
public final class TableRead implements AutoCloseable {
  /** The memory after which a partition is cut off: room for the largest batch, read at once. */
  public static final long PARTITION_BYTES = 32 << 20;

  /** The memory after which a scan of a token range is cut off. */
  public static final long SCAN_BYTES = 4 << 20;

  private final StoreReader store;
  private final Table table;
  private final ReadCommand command;
  private final Allowance allowance;
  private final RowReader rows;
  private @Nullable Walker walker;

  private TableRead(
      StoreReader store,
      Table table,
      ReadCommand command,
      boolean loadsLarge,
      long abandonAtBytes) {
    this.store = store;
    this.table = table;
    this.command = command;
    allowance = new Allowance(command.limit(), maxBytes(command), abandonAtBytes);
    rows = new RowReader(store, table, command, loadsLarge, allowance);
  }

  /**
   * Reads from a store that does not change meanwhile.
   *
   * @param loadsLarge false to leave all large values as stubs, which is enough for a digest
   * @param abandonAtBytes how much to read before giving up with a {@code NotCachedException}
   */
  public static Findings read(
      StoreReader store,
      Table table,
      ReadCommand command,
      boolean loadsLarge,
      long abandonAtBytes) {
    try (TableRead read = new TableRead(store, table, command, loadsLarge, abandonAtBytes)) {
      return command.scope() instanceof TokenRange range
          ? read.scan(range)
          : read.partition((PartitionKey) command.scope());
    }
  }

  /** The memory after which the command is cut off. */
  public static long maxBytes(ReadCommand command) {
    return command.scope() instanceof TokenRange ? SCAN_BYTES : PARTITION_BYTES;
  }

  private Findings partition(PartitionKey key) {
    if (command.skips(key)) {
      return Findings.NONE;
    }
    PartitionRead read = new PartitionRead(this, new Keys(table.storageId(), key));
    Partition found = read.read();
    return new Findings(found.isEmpty() ? List.of() : List.of(found), read.cutOff());
  }

  private Findings scan(TokenRange range) {
    List<Partition> partitions = new ArrayList<>();
    byte[] end = Keys.end(table.storageId(), range);
    Walker entries = walker();
    entries.seek(startOf(range));
    while (entries.isBefore(end)) {
      Keys keys = Keys.of(entries.key());
      PartitionRead read = new PartitionRead(this, keys);
      Partition found = read.read();
      if (!found.isEmpty()) {
        partitions.add(found);
      }
      if (allowance.isSpent()) {
        Position inside = read.cutOff();
        return new Findings(
            partitions, inside != null ? inside : Position.afterPartition(found.key()));
      }
      entries.seek(keys.end());
    }
    return new Findings(partitions, null);
  }

  private byte[] startOf(TokenRange range) {
    Position start = command.start();
    if (start == null || start.key().token() < range.first()) {
      return Keys.start(table.storageId(), range);
    }
    Keys keys = new Keys(table.storageId(), start.key());
    return start.edge() == null ? keys.end() : keys.head();
  }

  StoreReader store() {
    return store;
  }

  Table table() {
    return table;
  }

  ReadCommand command() {
    return command;
  }

  Allowance allowance() {
    return allowance;
  }

  RowReader rows() {
    return rows;
  }

  boolean isScan() {
    return command.scope() instanceof TokenRange;
  }

  /** The read's one cursor over heads and rows, opened when it is first needed. */
  Walker walker() {
    if (walker == null) {
      walker = new Walker(isScan() ? store.cursor(Space.DATA) : store.prefixCursor());
    }
    return walker;
  }

  @Override
  public void close() {
    if (walker != null) {
      walker.close();
    }
  }
}
