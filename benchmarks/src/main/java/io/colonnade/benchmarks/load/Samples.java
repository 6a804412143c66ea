package io.colonnade.benchmarks.load;

import static java.util.Objects.requireNonNull;

import io.colonnade.benchmarks.client.Cells;
import io.colonnade.benchmarks.client.Event;
import io.colonnade.benchmarks.client.Person;
import java.nio.ByteBuffer;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** The data. Every value follows from its key, so that any answer can be checked. */
public final class Samples {
  static final int BLOB_BYTES = 128 * 1024;

  private static final int VARIETY = 4096;
  private static final String[] NAMES = words(1, "");
  private static final String[] EMAILS = words(2, "@example.org");

  /**
   * Random bytes, of which each blob is a different stretch. Like an image, they do not compress.
   */
  private static final byte[] NOISE = new byte[BLOB_BYTES + VARIETY];

  static {
    new SplittableRandom(3).nextBytes(NOISE);
  }

  private Samples() {}

  public static String id(long key) {
    return "key-" + key;
  }

  /** The inverse of {@link #id}. */
  public static long key(String id) {
    return Long.parseLong(id, "key-".length(), id.length(), 10);
  }

  public static Person person(long key) {
    return new Person(
        id(key), name(key), email(key), (int) (key % 90), key * 31, key / 7.0, key % 3 == 0);
  }

  public static Object[] personValues(long key) {
    Person p = person(key);
    return new Object[] {p.id(), p.name(), p.email(), p.age(), p.balance(), p.score(), p.active()};
  }

  static void checkPerson(long key, int index, Cells row) {
    checkPerson(
        key,
        new Person(
            requireNonNull(row.text(0)),
            requireNonNull(row.text(1)),
            requireNonNull(row.text(2)),
            row.integer(3),
            row.bigint(4),
            row.real(5),
            row.flag(6)));
  }

  static void checkPerson(long key, Person found) {
    require(
        key(found.id()) == key
            && found.name().equals(name(key))
            && found.email().equals(email(key))
            && found.age() == key % 90
            && found.balance() == key * 31
            && found.score() == key / 7.0
            && found.active() == (key % 3 == 0),
        key);
  }

  static Object[] eventValues(long key, int seq) {
    return new Object[] {id(key), seq, name(key + seq), key + seq, seq / 4.0};
  }

  static void checkEvent(long key, int seq, Cells row) {
    checkEvent(
        key,
        seq,
        new Event(
            requireNonNull(row.text(0)),
            row.integer(1),
            requireNonNull(row.text(2)),
            row.bigint(3),
            row.real(4)));
  }

  static void checkEvent(long key, int seq, Event found) {
    require(
        key(found.stream()) == key
            && found.seq() == seq
            && found.name().equals(name(key + seq))
            && found.amount() == key + seq
            && found.weight() == seq / 4.0,
        key);
  }

  static ByteBuffer blob(long key) {
    return ByteBuffer.wrap(NOISE, (int) (key % VARIETY), BLOB_BYTES).slice();
  }

  static void checkBlob(long key, int index, Cells row) {
    require(blob(key).equals(row.blob(0)), key);
  }

  public static void require(boolean right, long key) {
    if (!right) {
      throw new IllegalStateException("Wrong answer for key " + key);
    }
  }

  public static String name(long key) {
    return NAMES[(int) (key % VARIETY)];
  }

  private static String email(long key) {
    return EMAILS[(int) (key / 3 % VARIETY)];
  }

  private static String[] words(long seed, String suffix) {
    SplittableRandom random = new SplittableRandom(seed);
    return IntStream.range(0, VARIETY)
        .mapToObj(i -> Long.toString(random.nextLong(Long.MAX_VALUE), 36) + suffix)
        .toArray(String[]::new);
  }
}
