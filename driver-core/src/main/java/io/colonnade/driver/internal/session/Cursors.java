package io.colonnade.driver.internal.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.colonnade.driver.InvalidQueryException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Base64;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * Cursors: a position and a tag over it and its query, in URL-safe Base64. Without a key the tag
 * catches mistakes, and with one it also catches forgery. The position is not hidden.
 */
final class Cursors {
  private static final String ALGORITHM = "HmacSHA256";
  private static final int TAG_BYTES = 16;
  private static final int MAX_CHARS = 256 << 10;

  private final byte[] key;

  Cursors(byte @Nullable [] key) {
    this.key = key != null ? key : new byte[1];
  }

  String seal(byte[] queryIdentity, byte[] position) {
    byte[] sealed = Arrays.copyOf(position, position.length + TAG_BYTES);
    System.arraycopy(tag(queryIdentity, position), 0, sealed, position.length, TAG_BYTES);
    return Base64.getUrlEncoder().withoutPadding().encodeToString(sealed);
  }

  byte[] open(byte[] queryIdentity, String cursor) {
    byte[] sealed = decode(cursor);
    byte[] position = Arrays.copyOf(sealed, Math.max(0, sealed.length - TAG_BYTES));
    // The texts are compared, since Base64's last character has bits that decoding ignores.
    if (!MessageDigest.isEqual(
        seal(queryIdentity, position).getBytes(UTF_8), cursor.getBytes(UTF_8))) {
      throw refused();
    }
    return position;
  }

  private static byte[] decode(String cursor) {
    if (cursor.length() > MAX_CHARS) {
      throw refused();
    }
    try {
      return Base64.getUrlDecoder().decode(cursor);
    } catch (IllegalArgumentException e) {
      throw refused();
    }
  }

  private byte[] tag(byte[] queryIdentity, byte[] position) {
    try {
      Mac mac = Mac.getInstance(ALGORITHM);
      mac.init(new SecretKeySpec(key, ALGORITHM));
      mac.update(ByteBuffer.allocate(Integer.BYTES).putInt(queryIdentity.length).array());
      mac.update(queryIdentity);
      return mac.doFinal(position);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Every JVM must have " + ALGORITHM + ".", e);
    }
  }

  private static InvalidQueryException refused() {
    return new InvalidQueryException(
        "The cursor does not belong to this query and its values, or it was altered. Start again from the first page.");
  }
}
