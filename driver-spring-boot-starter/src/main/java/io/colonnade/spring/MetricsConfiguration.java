package io.colonnade.spring;

import io.colonnade.driver.Session;
import io.colonnade.driver.micrometer.SessionMetrics;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Optional;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Publishes the session's meters, if the application has a registry. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(MeterRegistry.class)
final class MetricsConfiguration {
  private final Optional<SessionMetrics> metrics;

  MetricsConfiguration(ObjectProvider<MeterRegistry> registry) {
    this.metrics = Optional.ofNullable(registry.getIfUnique()).map(SessionMetrics::new);
  }

  @Bean
  SessionCustomizer colonnadeRequestMetrics() {
    return builder -> metrics.ifPresent(builder::listener);
  }

  @Bean
  SmartInitializingSingleton colonnadeNodeMetrics(ObjectProvider<Session> session) {
    return () -> metrics.ifPresent(found -> session.ifUnique(found::watchNodes));
  }
}
