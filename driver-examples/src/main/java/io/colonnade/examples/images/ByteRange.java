package io.colonnade.examples.images;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The part of an image that a request asks for.
 *
 * @param status 200 for all of it, 206 for a part, and 416 for a part that lies outside it
 */
record ByteRange(int status, long offset, long length) {
  private static final Pattern ONE_RANGE =
      Pattern.compile("bytes=(?:(\\d{1,18})-(\\d{0,18})|-(\\d{1,18}))");

  /** A Range header that is malformed or lists several ranges is ignored, as HTTP allows. */
  static ByteRange of(@Nullable String header, long size) {
    ByteRange whole = new ByteRange(200, 0, size);
    Matcher range = ONE_RANGE.matcher(header == null ? "" : header);
    if (!range.matches()) {
      return whole;
    }
    if (range.group(3) != null) {
      return between(Math.max(0, size - Long.parseLong(range.group(3))), size);
    }
    long first = Long.parseLong(range.group(1));
    long end = range.group(2).isEmpty() ? Long.MAX_VALUE : Long.parseLong(range.group(2)) + 1;
    return end <= first ? whole : between(first, Math.min(end, size));
  }

  private static ByteRange between(long first, long end) {
    return first < end ? new ByteRange(206, first, end - first) : new ByteRange(416, 0, 0);
  }

  /** The value of Content-Range. */
  String header(long size) {
    return "bytes " + (length == 0 ? "*" : offset + "-" + (offset + length - 1)) + "/" + size;
  }
}
