package io.colonnade.node.internal.storage;

import io.colonnade.node.internal.storage.StorageException.Kind;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Path;

/**
 * Remembers how far RocksDB's log is known to be synced. Recovery stops at the first bad record,
 * and cannot tell a write that was torn by a crash from damage that hides acknowledged writes. The
 * mark can. It is not synced itself, so it may lag after a loss of power, but it never leads.
 */
final class SyncMark implements AutoCloseable {
  static final String NAME = "SYNCED";

  private final Path path;
  private final RandomAccessFile file;
  private final ByteBuffer record = ByteBuffer.allocate(2 * Long.BYTES);
  private long sequence;

  SyncMark(Path folder) {
    path = folder.resolve(NAME);
    try {
      file = new RandomAccessFile(path.toFile(), "rw");
      // The number is followed by its complement. A file that a crash left unwritten says nothing.
      if (file.read(record.array()) == record.capacity()
          && record.getLong(0) == ~record.getLong(Long.BYTES)) {
        sequence = record.getLong(0);
      }
    } catch (IOException e) {
      throw RocksErrors.cannotUse(path, e);
    }
  }

  /** Throws if recovery came up short of the mark. */
  synchronized void requireRecovered(long recoveredSequence) {
    if (recoveredSequence < sequence) {
      throw new StorageException(
          Kind.CORRUPT,
          "The log in %s is damaged, and at least %d acknowledged changes are lost. Replace this node from the other replicas, or delete %s to start without those changes."
              .formatted(path.getParent(), sequence - recoveredSequence, path),
          null);
    }
  }

  synchronized void advanceTo(long syncedSequence) {
    sequence = Math.max(sequence, syncedSequence);
    try {
      file.seek(0);
      file.write(record.putLong(0, sequence).putLong(Long.BYTES, ~sequence).array());
    } catch (IOException e) {
      throw RocksErrors.cannotUse(path, e);
    }
  }

  @Override
  public synchronized void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw RocksErrors.cannotUse(path, e);
    }
  }
}
