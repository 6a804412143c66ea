package io.colonnade.driver.micrometer;

import io.colonnade.driver.RequestEvent;
import java.util.Map;

/** The tags of a request. Each has few values. */
final class RequestTags {
  private RequestTags() {}

  static Map<String, String> of(RequestEvent event) {
    return Map.of(
        "operation", event.write() ? "write" : "read",
        "table", event.table().isEmpty() ? "unknown" : event.table(),
        "consistency", event.consistency().name());
  }
}
