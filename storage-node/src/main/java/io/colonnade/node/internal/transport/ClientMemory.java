package io.colonnade.node.internal.transport;

import io.colonnade.protocol.frame.ByteBudget;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Counts the bytes that all clients' requests and unsent responses hold. Thread-safe.
 *
 * <p>Large reservations stop at three quarters of the limit, so that small requests still get
 * through while large ones are being refused.
 */
final class ClientMemory implements ByteBudget {
  static final int SMALL_BYTES = 16 << 10;

  private final long limit;
  private final AtomicLong used = new AtomicLong();

  ClientMemory(long limit) {
    this.limit = limit;
  }

  @Override
  public boolean tryReserve(int bytes) {
    if (used.addAndGet(bytes) <= limitFor(bytes)) {
      return true;
    }
    release(bytes);
    return false;
  }

  @Override
  public void release(int bytes) {
    adjust(-bytes);
  }

  /** Counts bytes that are already taken, or with a negative number gives them back. */
  void adjust(long bytes) {
    used.addAndGet(bytes);
  }

  boolean hasRoomFor(int bytes) {
    return used.get() + bytes <= limitFor(bytes);
  }

  long used() {
    return used.get();
  }

  private long limitFor(int bytes) {
    return bytes <= SMALL_BYTES ? limit : limit - limit / 4;
  }
}
