package io.colonnade.protocol.frame;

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

  boolean tryReserve(int bytes);

  void release(int bytes);
}
