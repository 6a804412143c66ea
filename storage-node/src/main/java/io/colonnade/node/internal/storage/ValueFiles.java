package io.colonnade.node.internal.storage;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import io.colonnade.node.internal.env.Checksums;
import io.colonnade.node.internal.storage.StorageException.Kind;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/**
 * Numbered files of large values, laid end to end. Only the newest grows, and once it is sealed it
 * never changes. One thread at a time may append or seal; any may do the rest.
 */
final class ValueFiles {
  private static final String SUFFIX = ".values";

  /** Each thread keeps a direct buffer as large as its largest transfer. */
  private static final int TRANSFER_BYTES = 256 << 10;

  private final Path folder;
  private final long fileBytes;
  private final NavigableMap<Long, Long> sizes = new ConcurrentSkipListMap<>();
  private long newest;
  private @Nullable FileChannel growing;

  ValueFiles(Path folder, long fileBytes) {
    this.folder = folder;
    this.fileBytes = fileBytes;
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*" + SUFFIX)) {
      for (Path file : files) {
        String number = file.getFileName().toString().replace(SUFFIX, "");
        if (number.matches("[0-9]{1,18}")) {
          sizes.put(Long.parseLong(number), Files.size(file));
        }
      }
    } catch (IOException e) {
      throw RocksErrors.cannotUse(folder, e);
    }
    newest = sizes.isEmpty() ? 0 : sizes.lastKey();
  }

  boolean isEmpty() {
    return sizes.isEmpty();
  }

  /** The size of each file that will not grow. It is for the thread that may append. */
  Map<Long, Long> sealed() {
    return new TreeMap<>(sizes.headMap(newest, growing == null));
  }

  /** Returns once the values are on disk. */
  List<ValuePointer> append(List<byte[]> values) {
    try {
      FileChannel file = growing != null ? growing : begin();
      long size = file.position();
      List<ValuePointer> pointers = new ArrayList<>(values.size());
      for (byte[] value : values) {
        pointers.add(new ValuePointer(newest, size, value.length, Checksums.crc32c(value)));
        for (int done = 0; done < value.length; ) {
          done += file.write(piece(value, done));
        }
        size += value.length;
      }
      file.force(false);
      sizes.put(newest, size);
      if (size >= fileBytes) {
        seal();
      }
      return pointers;
    } catch (IOException e) {
      // After a failed sync, a later one may report success for pages that were never written.
      seal();
      throw RocksErrors.cannotUse(path(folder, newest), e);
    }
  }

  void seal() {
    FileChannel file = growing;
    growing = null;
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      throw RocksErrors.cannotUse(path(folder, newest), e);
    }
  }

  byte[] read(ValuePointer pointer) {
    Path path = path(folder, pointer.file());
    byte[] value = new byte[pointer.length()];
    try (FileChannel file = FileChannel.open(path)) {
      for (int done = 0; done < value.length; ) {
        int count = file.read(piece(value, done), pointer.offset() + done);
        if (count < 0) {
          throw damaged(path, "is cut short");
        }
        done += count;
      }
    } catch (NoSuchFileException e) {
      throw damaged(path, "is missing");
    } catch (IOException e) {
      throw RocksErrors.cannotUse(path, e);
    }
    if (Checksums.crc32c(value) != pointer.checksum()) {
      throw damaged(path, "does not match its checksum at byte " + pointer.offset());
    }
    return value;
  }

  /** Stops listing a file. It can still be read, until it is deleted. */
  void forget(long number) {
    sizes.remove(number);
  }

  void delete(long number) {
    try {
      Files.deleteIfExists(path(folder, number));
    } catch (IOException e) {
      throw RocksErrors.cannotUse(path(folder, number), e);
    }
  }

  /** Makes sealed files appear in another folder too, at no cost if it is on the same disk. */
  void linkInto(Path target, Iterable<Long> numbers) {
    try {
      for (long number : numbers) {
        linkOrCopy(path(folder, number), path(target, number));
      }
      syncFolder(target);
    } catch (IOException e) {
      throw RocksErrors.cannotUse(target, e);
    }
  }

  private static void linkOrCopy(Path from, Path to) throws IOException {
    try {
      Files.createLink(to, from);
    } catch (IOException | UnsupportedOperationException noLinks) {
      try (FileChannel copy = FileChannel.open(Files.copy(from, to), WRITE)) {
        copy.force(false);
      }
    }
  }

  private FileChannel begin() throws IOException {
    FileChannel file = FileChannel.open(path(folder, ++newest), CREATE_NEW, WRITE);
    growing = file;
    sizes.put(newest, 0L);
    syncFolder(folder);
    return file;
  }

  /** Windows cannot open a folder, and journals its entries without being asked. */
  private static void syncFolder(Path folder) throws IOException {
    if (!System.getProperty("os.name").startsWith("Windows")) {
      try (FileChannel entries = FileChannel.open(folder)) {
        entries.force(true);
      }
    }
  }

  private static Path path(Path folder, long number) {
    return folder.resolve(number + SUFFIX);
  }

  private static ByteBuffer piece(byte[] value, int from) {
    return ByteBuffer.wrap(value, from, Math.min(TRANSFER_BYTES, value.length - from));
  }

  private static StorageException damaged(Path path, String how) {
    return new StorageException(Kind.CORRUPT, "Stored data is damaged: " + path + " " + how, null);
  }
}
