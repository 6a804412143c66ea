package io.colonnade.driver;

import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.UUID;

/** What the server recorded while it served a request. */
public record Trace(UUID id, String request, Duration duration, List<Event> events) {
  /** One step, with the time since the request reached the node that took it. */
  public record Event(InetAddress source, Duration elapsed, String activity) {}
}
