package io.colonnade.node.internal.storage;

import java.util.Arrays;
import java.util.function.Consumer;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;

/** The cursor of a {@link RocksStore}. */
final class RocksCursor implements Cursor {
  private final RocksIterator iterator;
  private final Consumer<RocksIterator> onClose;
  private boolean closed;

  /** Copying through it is cheaper than having JNI allocate each array. */
  private final byte[] buffer = new byte[512];

  RocksCursor(RocksIterator iterator, Consumer<RocksIterator> onClose) {
    this.iterator = iterator;
    this.onClose = onClose;
  }

  @Override
  public boolean seek(byte[] key) {
    iterator.seek(key);
    return landed();
  }

  @Override
  public boolean seekBefore(byte[] key) {
    iterator.seekForPrev(key);
    return landed() && (!Arrays.equals(key, key()) || previous());
  }

  @Override
  public boolean next() {
    iterator.next();
    return landed();
  }

  @Override
  public boolean previous() {
    iterator.prev();
    return landed();
  }

  @Override
  public byte[] key() {
    int length = iterator.key(buffer);
    return length <= buffer.length ? Arrays.copyOf(buffer, length) : iterator.key();
  }

  @Override
  public byte[] value() {
    int length = iterator.value(buffer);
    return length <= buffer.length ? Arrays.copyOf(buffer, length) : iterator.value();
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      onClose.accept(iterator);
    }
  }

  /** An iterator also turns invalid on a failure, which must not pass for the end of the data. */
  private boolean landed() {
    if (iterator.isValid()) {
      return true;
    }
    try {
      iterator.status();
      return false;
    } catch (RocksDBException e) {
      throw RocksErrors.translate(e);
    }
  }
}
