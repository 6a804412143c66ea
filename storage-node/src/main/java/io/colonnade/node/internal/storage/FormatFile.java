package io.colonnade.node.internal.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.colonnade.node.internal.storage.StorageException.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/**
 * The file that names a folder's format version. It is read before RocksDB sees the folder, since
 * merely opening a database rewrites its files.
 */
final class FormatFile {
  static final int VERSION = 2;
  static final String NAME = "FORMAT";

  private FormatFile() {}

  /** Marks a new folder, or checks that an old one can be read. Returns the folder's version. */
  static int checkOrCreate(Path folder) {
    try {
      Path file = Files.createDirectories(folder).resolve(NAME);
      if (Files.exists(file)) {
        return check(folder, Files.readString(file, ISO_8859_1).strip());
      }
      if (Files.exists(folder.resolve("CURRENT"))) {
        throw refusal("The folder " + folder + " holds a database, but no " + NAME + " file.");
      }
      create(folder);
      return VERSION;
    } catch (IOException e) {
      throw RocksErrors.cannotUse(folder, e);
    }
  }

  static void create(Path folder) {
    try {
      Path draft = folder.resolve(NAME + ".new");
      Files.writeString(
          draft, VERSION + "\n", ISO_8859_1, StandardOpenOption.CREATE, StandardOpenOption.SYNC);
      Files.move(draft, folder.resolve(NAME), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw RocksErrors.cannotUse(folder, e);
    }
  }

  private static int check(Path folder, String found) {
    if (!found.matches("[1-9][0-9]{0,8}")) {
      throw refusal("The file " + folder.resolve(NAME) + " does not hold a format version.");
    }
    if (Integer.parseInt(found) > VERSION) {
      throw refusal(
          "The folder %s has data format %s, but this version reads formats up to %d. Run a newer version on it."
              .formatted(folder, found, VERSION));
    }
    return Integer.parseInt(found);
  }

  private static StorageException refusal(String reason) {
    return new StorageException(Kind.FORMAT, reason + " Nothing was changed.", null);
  }
}
