package io.colonnade.driver.micrometer;

import io.colonnade.driver.RequestEvent;
import io.colonnade.driver.RequestListener;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;

/**
 * Makes each request an observation named {@code colonnade.request}, a child of the one that is
 * current where the call is made. Give it to {@code SessionBuilder.listener}.
 */
public final class SessionObservations {
  private SessionObservations() {}

  /** A listener that reports to this registry. */
  public static RequestListener of(ObservationRegistry registry) {
    return new RequestListener() {
      @Override
      public RequestListener onStart() {
        Observation observation = Observation.start("colonnade.request", registry);
        return event -> stop(observation, event);
      }

      @Override
      public void onEnd(RequestEvent event) {
        onStart().onEnd(event);
      }
    };
  }

  private static void stop(Observation observation, RequestEvent event) {
    RequestTags.of(event).forEach(observation::lowCardinalityKeyValue);
    observation.highCardinalityKeyValue("db.query.text", event.statement());
    event
        .node()
        .ifPresent(node -> observation.highCardinalityKeyValue("server.address", node.toString()));
    event.failure().ifPresent(observation::error);
    observation.stop();
  }
}
