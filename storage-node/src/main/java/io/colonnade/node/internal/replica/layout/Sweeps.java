package io.colonnade.node.internal.replica.layout;

import io.colonnade.node.internal.replica.writer.Transaction;
import io.colonnade.node.internal.storage.Cursor;
import io.colonnade.node.internal.storage.Space;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A deletion removes what it hides as it is written. When that is too much for one commit, the rest
 * is noted durably and done in later steps, so that no deletion stalls the writer. Reads never
 * depend on it: they apply deletions themselves.
 */
final class Sweeps {
  /** How many entries one task may visit. */
  static final int STEP = 4096;

  /** Begins the {@link Space#BACKLOG} key of a note, which is followed by the key to go on from. */
  private static final byte TAG = 's';

  private Sweeps() {}

  /** Takes one step of any unfinished sweep. Returns false if there was none. */
  static boolean resume(Transaction transaction) {
    return resumeFirst(transaction, new byte[0], null);
  }

  /** Takes one step of an unfinished sweep in the partition. Returns false if there was none. */
  static boolean resumeIn(Transaction transaction, Keys keys) {
    return resumeFirst(transaction, keys.head(), keys.end());
  }

  /** Sweeps up to {@code limit} entries and notes the rest. Returns what is left of the limit. */
  static int sweep(PartitionEditor editor, byte[] from, byte[] to, int limit) {
    try (Sweep sweep = new Sweep(editor)) {
      byte[] rest = sweep.run(from, to, limit);
      if (rest == null) {
        return limit - sweep.visited();
      }
      byte[] noted = editor.transaction().get(Space.BACKLOG, noteKey(rest));
      if (noted == null || Keys.isBefore(noted, to)) {
        editor.transaction().put(Space.BACKLOG, noteKey(rest), to);
      }
      return 0;
    }
  }

  private static boolean resumeFirst(Transaction transaction, byte[] low, byte @Nullable [] high) {
    byte[] note;
    byte[] to;
    try (Cursor notes = transaction.cursor(Space.BACKLOG)) {
      byte[] end = high == null ? new byte[] {TAG + 1} : noteKey(high);
      if (!notes.seek(noteKey(low)) || !Keys.isBefore(notes.key(), end)) {
        return false;
      }
      note = notes.key();
      to = notes.value();
    }
    transaction.delete(Space.BACKLOG, note);
    byte[] from = Arrays.copyOfRange(note, 1, note.length);
    sweep(new PartitionEditor(transaction, Keys.of(from)), from, to, STEP);
    return true;
  }

  private static byte[] noteKey(byte[] from) {
    byte[] key = new byte[1 + from.length];
    key[0] = TAG;
    System.arraycopy(from, 0, key, 1, from.length);
    return key;
  }
}
