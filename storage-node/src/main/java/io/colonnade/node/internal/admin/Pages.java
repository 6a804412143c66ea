package io.colonnade.node.internal.admin;

import com.google.common.base.Suppliers;
import java.util.function.Supplier;

/**
 * The pages that tell about the node. Each is set up on its first visit, not as the node starts.
 */
final class Pages {
  private final Supplier<StatusPage> status;
  private final Supplier<Metrics> metrics;

  Pages(NodeView node) {
    status = Suppliers.memoize(() -> new StatusPage(node));
    metrics = Suppliers.memoize(() -> new Metrics(node));
  }

  String status() {
    return status.get().render();
  }

  String metrics() {
    return metrics.get().scrape();
  }
}
