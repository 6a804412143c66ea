package io.colonnade.spring;

import io.colonnade.driver.Session;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The health indicator, in the API of Boot 4. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(HealthIndicator.class)
@ConditionalOnBooleanProperty(name = SessionHealth.ENABLED, matchIfMissing = true)
final class Boot4HealthConfiguration {
  @Bean
  @ConditionalOnMissingBean(name = "colonnadeHealthIndicator")
  HealthIndicator colonnadeHealthIndicator(Session session) {
    return () -> {
      SessionHealth health = SessionHealth.of(session);
      return (health.up() ? Health.up() : Health.down()).withDetails(health.details()).build();
    };
  }
}
