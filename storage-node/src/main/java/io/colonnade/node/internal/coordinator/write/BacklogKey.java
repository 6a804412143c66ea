package io.colonnade.node.internal.coordinator.write;

import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import io.colonnade.node.internal.env.Codec;
import io.colonnade.node.internal.storage.Cursor;
import io.colonnade.node.internal.storage.Space;
import io.colonnade.node.internal.storage.StoreReader;
import java.util.UUID;

/**
 * The key of a write that waits in {@link Space#BACKLOG}. Keys sort by their fields, in order.
 *
 * @param owner the replica that a hint is for, or the coordinator of a logged batch
 * @param epoch when the write was first coordinated
 * @param micros when it was stored, by its coordinator's clock
 */
public record BacklogKey(int kind, UUID owner, long epoch, long micros, long nonce) {
  static final int BATCH = 'b';
  static final int HINT = 'h';

  static final Codec<BacklogKey> CODEC =
      Codec.of(
          (key, out) ->
              out.writeByte(key.kind)
                  .writeUuid(key.owner)
                  .writeLong(key.epoch)
                  .writeLong(key.micros)
                  .writeLong(key.nonce),
          in ->
              new BacklogKey(
                  in.readByte(), in.readUuid(), in.readLong(), in.readLong(), in.readLong()));

  static BacklogKey of(byte[] bytes) {
    return CODEC.read(new BinaryReader(bytes));
  }

  byte[] bytes() {
    return CODEC.toBytes(this);
  }

  /** The bound before all keys of a kind. */
  static byte[] first(int kind) {
    return new byte[] {(byte) kind};
  }

  /** The bound after all keys of this kind and owner. */
  byte[] afterOwner() {
    return new BinaryWriter().writeByte(kind).writeUuid(owner).writeByte(0xFF).toByteArray();
  }

  /** Whether any hint or logged batch was first coordinated before the epoch. */
  public static boolean existsBefore(StoreReader store, long epoch) {
    try (Cursor cursor = store.cursor(Space.BACKLOG)) {
      for (int kind : new int[] {BATCH, HINT}) {
        boolean found = cursor.seek(first(kind));
        while (found && cursor.key()[0] == kind) {
          BacklogKey oldest = of(cursor.key());
          if (oldest.epoch < epoch) {
            return true;
          }
          found = cursor.seek(oldest.afterOwner());
        }
      }
      return false;
    }
  }
}
