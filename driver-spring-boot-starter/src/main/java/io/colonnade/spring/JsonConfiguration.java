package io.colonnade.spring;

import com.fasterxml.jackson.databind.ObjectMapper;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import tools.jackson.databind.json.JsonMapper;

/**
 * Stores JSON properties through the application's own Jackson. Boot 4 makes a Jackson 2 mapper
 * only on request, so where there is one of each, that one wins.
 */
@Configuration(proxyBeanMethods = false)
final class JsonConfiguration {
  @Bean
  @Order(Ordered.HIGHEST_PRECEDENCE + 1)
  MapperCustomizer colonnadeJackson2(ObjectProvider<ObjectMapper> mapper) {
    return builder -> mapper.ifUnique(builder::objectMapper);
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(JsonMapper.class)
  static final class Jackson3 {
    @Bean
    @Order(Ordered.HIGHEST_PRECEDENCE)
    MapperCustomizer colonnadeJackson3(ObjectProvider<JsonMapper> mapper) {
      return builder -> mapper.ifUnique(found -> builder.json(new Jackson3Format(found)));
    }
  }
}
