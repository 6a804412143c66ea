package io.colonnade.protocol.frame;

/** The fields of a frame's header: version, flags, stream, opcode and body length. */
public final class Frames {
  public static final int HEADER_BYTES = 9;

  /** The longest body that the protocol allows. */
  public static final int MAX_BODY_BYTES = 256 << 20;

  /** The stream on which a server sends events. */
  public static final int EVENT_STREAM = -1;

  public static final int FLAG_TRACING = 0x02;
  public static final int FLAG_CUSTOM_PAYLOAD = 0x04;
  public static final int FLAG_WARNINGS = 0x08;

  static final int FLAG_COMPRESSED = 0x01;
  static final int RESPONSE_BIT = 0x80;

  static final int FLAGS_OFFSET = 1;
  static final int STREAM_OFFSET = 2;
  static final int OPCODE_OFFSET = 4;
  static final int LENGTH_OFFSET = 5;

  private Frames() {}
}
