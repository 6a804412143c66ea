package io.colonnade.node.internal.admin;

import com.google.common.base.Suppliers;
import io.colonnade.node.internal.cluster.Cluster;
import io.colonnade.node.internal.transport.RequestStats;
import java.util.List;
import java.util.function.Supplier;

/**
 * The pages that tell about the node. Each is set up on its first visit, not as the node starts.
 */
final class Pages {
  private final Supplier<StatusPage> status;
  private final Supplier<Metrics> metrics;

  Pages(Cluster cluster, RequestStats requests, Traffic traffic, List<Reading> readings) {
    status = Suppliers.memoize(() -> new StatusPage(cluster, traffic, readings));
    metrics = Suppliers.memoize(() -> new Metrics(requests, readings));
  }

  String status() {
    return status.get().render();
  }

  String metrics() {
    return metrics.get().scrape();
  }
}
