package io.colonnade.driver.internal.request;

import io.colonnade.driver.Outcome;
import io.colonnade.driver.OverloadedException;
import io.colonnade.driver.RequestTimeoutException;
import io.colonnade.driver.internal.concurrent.Blocking;
import io.colonnade.driver.internal.concurrent.LoopThread;
import io.colonnade.driver.internal.request.RequestSettings.Limits;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

/** Bounds the number and the size of a session's unfinished requests. Thread-safe. */
final class Admission {
  // The count and the bytes share one word, so that entering and leaving are one atomic step each.
  private static final int COUNT_BITS = 24;
  private static final long COUNT_MASK = (1L << COUNT_BITS) - 1;

  private final Limits limits;
  private final AtomicLong used = new AtomicLong();
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition room = lock.newCondition();
  private final Condition idle = lock.newCondition();
  private final AtomicInteger waiting = new AtomicInteger();
  private volatile boolean closed;

  Admission(Limits limits) {
    this.limits = limits;
  }

  /**
   * Takes room for a request, or throws. A caller that blocks waits for it until the deadline. A
   * request made on a loop is the next step of work already admitted, and may go to twice the
   * limits.
   */
  void enter(int bytes, long deadlineNanos) {
    if (tryEnter(bytes, 1)) {
      return;
    }
    if (Blocking.callerWaits()) {
      await(bytes, deadlineNanos);
    } else if (!LoopThread.isCurrent() || !tryEnter(bytes, 2)) {
      throw new OverloadedException(
          "The session is at its limit of "
              + limits.requests()
              + " unfinished requests or "
              + limits.totalBytes()
              + " bytes in them. Nothing was sent. Wait for some to finish, use executeAll, or raise maxRequests.",
          Outcome.NOT_APPLIED,
          List.of());
    }
  }

  /** Takes room whatever the limits, on behalf of a request that has been admitted. */
  void force(int requests, int bytes) {
    used.addAndGet(weight(requests, bytes));
  }

  void leave(int bytes) {
    long left = used.addAndGet(-weight(1, bytes));
    if (waiting.get() > 0 || (closed && left == 0)) {
      lock.lock();
      try {
        room.signal();
        idle.signalAll();
      } finally {
        lock.unlock();
      }
    }
  }

  void close() {
    closed = true;
  }

  /**
   * After {@link #close}, turns away those waiting for room, and waits for the rest, each of which
   * has a deadline.
   */
  void drain() {
    lock.lock();
    try {
      room.signalAll();
      while (used.get() != 0) {
        idle.awaitUninterruptibly();
      }
    } finally {
      lock.unlock();
    }
  }

  private boolean tryEnter(int bytes, int factor) {
    long before;
    do {
      before = used.get();
      boolean full =
          (before & COUNT_MASK) >= (long) factor * limits.requests()
              || (before >>> COUNT_BITS) + bytes > factor * limits.totalBytes();
      if (closed) {
        throw Runner.closedSession();
      }
      if (full && before != 0) {
        return false;
      }
    } while (!used.compareAndSet(before, before + weight(1, bytes)));
    // Either this sees the closing, or the closing sees this request and waits for it.
    if (closed) {
      leave(bytes);
      throw Runner.closedSession();
    }
    return true;
  }

  private void await(int bytes, long deadlineNanos) {
    waiting.incrementAndGet();
    lock.lock();
    try {
      while (!tryEnter(bytes, 1)) {
        if (room.awaitNanos(deadlineNanos - System.nanoTime()) <= 0) {
          throw new RequestTimeoutException(
              "The request timed out while it waited for room in the session. Nothing was sent.",
              Outcome.NOT_APPLIED,
              List.of());
        }
      }
    } catch (InterruptedException e) {
      throw Blocking.interrupted(e, Outcome.NOT_APPLIED);
    } finally {
      // One large request's end may have made room for several.
      room.signal();
      lock.unlock();
      waiting.decrementAndGet();
    }
  }

  private static long weight(int requests, int bytes) {
    return ((long) bytes << COUNT_BITS) + requests;
  }
}
