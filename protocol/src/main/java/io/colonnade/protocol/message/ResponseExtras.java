package io.colonnade.protocol.message;

import io.colonnade.protocol.bytes.WireReader;
import io.colonnade.protocol.bytes.WireWriter;
import io.colonnade.protocol.frame.Frames;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a frame's flags put before a response. A custom payload is passed over. */
public record ResponseExtras(@Nullable UUID tracingId, List<String> warnings) {
  public static final ResponseExtras NONE = new ResponseExtras(null, List.of());

  private static final int MAX_WARNINGS = 32;

  public static ResponseExtras read(WireReader in, int flags) {
    if (flags == 0) {
      return NONE;
    }
    UUID tracingId = (flags & Frames.FLAG_TRACING) != 0 ? in.readUuid() : null;
    List<String> warnings = (flags & Frames.FLAG_WARNINGS) != 0 ? in.readStringList() : List.of();
    if ((flags & Frames.FLAG_CUSTOM_PAYLOAD) != 0) {
      skipCustomPayload(in);
    }
    return new ResponseExtras(tracingId, List.copyOf(warnings));
  }

  static void skipCustomPayload(WireReader in) {
    for (int left = in.readShort(); left > 0; left--) {
      in.skip(in.readShort());
      in.skip(Math.max(0, in.readInt()));
    }
  }

  /** Adds a warning, unless it is already there or there are too many to be of use. */
  public ResponseExtras withWarning(String warning) {
    if (warnings.size() >= MAX_WARNINGS || warnings.contains(warning)) {
      return this;
    }
    return new ResponseExtras(
        tracingId, Stream.concat(warnings.stream(), Stream.of(warning)).toList());
  }

  public int flags() {
    return (tracingId == null ? 0 : Frames.FLAG_TRACING)
        | (warnings.isEmpty() ? 0 : Frames.FLAG_WARNINGS);
  }

  public void write(WireWriter out) {
    if (tracingId != null) {
      out.writeUuid(tracingId);
    }
    if (!warnings.isEmpty()) {
      out.writeStringList(warnings.stream().map(ErrorBody::shorten).toList());
    }
  }
}
