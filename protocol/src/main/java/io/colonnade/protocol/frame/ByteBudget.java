package io.colonnade.protocol.frame;

import io.colonnade.protocol.error.CqlException;

/** A bound on the memory that incoming frames may take. */
public interface ByteBudget {
  ByteBudget UNLIMITED =
      new ByteBudget() {
        @Override
        public boolean tryReserve(int bytes) {
          return true;
        }

        @Override
        public void release(int bytes) {}
      };

  /** The answer to a request for which there is no memory. */
  static CqlException exhausted() {
    return CqlException.overloaded("Requests in progress take all the memory allowed for them");
  }

  boolean tryReserve(int bytes);

  void release(int bytes);
}
