package io.colonnade.driver.internal.result;

import io.colonnade.driver.ConsistencyLevel;
import io.colonnade.driver.ExecutionInfo;
import io.colonnade.driver.NodeInfo;
import io.colonnade.protocol.message.ResponseExtras;
import java.util.Optional;

/** How a request was served, in the form that costs least until someone asks. */
public record Served(
    NodeInfo node, ConsistencyLevel consistency, int attempts, ResponseExtras extras) {
  ExecutionInfo toInfo() {
    return new ExecutionInfo(
        node, consistency, attempts, extras.warnings(), Optional.ofNullable(extras.tracingId()));
  }
}
