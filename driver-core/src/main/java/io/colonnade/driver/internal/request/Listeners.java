package io.colonnade.driver.internal.request;

import io.colonnade.driver.RequestEvent;
import io.colonnade.driver.RequestListener;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Several listeners as one, none of whose failures reaches a request or another listener. */
final class Listeners implements RequestListener {
  private static final Logger LOG = LoggerFactory.getLogger(Listeners.class);

  private final List<RequestListener> listeners;

  Listeners(List<RequestListener> listeners) {
    this.listeners = listeners;
  }

  @Override
  public RequestListener onStart() {
    List<RequestListener> started = new ArrayList<>(listeners.size());
    for (RequestListener listener : listeners) {
      try {
        started.add(listener.onStart());
      } catch (RuntimeException e) {
        LOG.warn("A request listener failed", e);
      }
    }
    return new Listeners(started);
  }

  @Override
  public void onEnd(RequestEvent event) {
    for (RequestListener listener : listeners) {
      try {
        listener.onEnd(event);
      } catch (RuntimeException | Error e) {
        LOG.warn("A request listener failed", e);
      }
    }
  }
}
