package io.colonnade.spring;

import io.colonnade.node.LocalCluster;
import java.nio.file.Path;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Starts the embedded nodes. The session depends on them, so it is closed first. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnBooleanProperty("colonnade.embedded.enabled")
@ConditionalOnClass(LocalCluster.class)
final class EmbeddedConfiguration {
  @Bean
  @ConditionalOnMissingBean
  LocalCluster colonnadeCluster(ColonnadeProperties properties) {
    ColonnadeProperties.Embedded embedded = properties.embedded();
    LocalCluster.Builder builder = LocalCluster.builder().nodes(embedded.nodes());
    Path data = embedded.data();
    if (data != null && embedded.nodes() > 1) {
      throw new IllegalStateException(
          "colonnade.embedded.data is for one node, since several would not find each other on their new ports. Remove it, or colonnade.embedded.nodes.");
    }
    return (data == null ? builder : builder.data(data)).start();
  }

  @Bean
  EmbeddedAddress colonnadeEmbeddedAddress(LocalCluster cluster) {
    return new EmbeddedAddress(cluster.contactPoint());
  }
}
