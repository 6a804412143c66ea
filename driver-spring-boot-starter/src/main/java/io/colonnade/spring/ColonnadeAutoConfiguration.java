package io.colonnade.spring;

import io.colonnade.driver.Codec;
import io.colonnade.driver.NodeInfo;
import io.colonnade.driver.PageSize;
import io.colonnade.driver.Replication;
import io.colonnade.driver.RequestListener;
import io.colonnade.driver.RequestTimeout;
import io.colonnade.driver.Session;
import io.colonnade.driver.SessionBuilder;
import io.colonnade.driver.Tls;
import io.colonnade.mapper.Converter;
import io.colonnade.mapper.Mapper;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

/**
 * Gives an application a {@link Session}, a {@link Mapper}, its repositories and its DAOs. Its own
 * beans take their place.
 */
@AutoConfiguration
@EnableConfigurationProperties(ColonnadeProperties.class)
@Import({
  EmbeddedConfiguration.class,
  RepositoryRegistrar.class,
  JsonConfiguration.class,
  Boot3HealthConfiguration.class,
  Boot4HealthConfiguration.class,
  MetricsConfiguration.class
})
public final class ColonnadeAutoConfiguration {
  private static final int USUAL_COPIES = 3;

  @Bean
  @ConditionalOnMissingBean
  Session colonnadeSession(
      ColonnadeProperties properties,
      ObjectProvider<EmbeddedAddress> embedded,
      ObjectProvider<SslBundles> sslBundles,
      ObjectProvider<Codec<?, ?>> codecs,
      ObjectProvider<RequestListener> listeners,
      ObjectProvider<SessionCustomizer> customizers) {
    SessionBuilder builder = Session.builder();
    if (properties.embedded().enabled()) {
      EmbeddedAddress address = embedded.getIfAvailable();
      if (address == null) {
        throw new IllegalStateException(
            "colonnade.embedded.enabled is set, but the node is not on the class path. Add the dependency io.colonnade:storage-node.");
      }
      builder.contactPoints(address.contactPoint());
    } else {
      applyConnection(properties, sslBundles, builder);
    }
    applyOptions(properties, builder);
    codecs.orderedStream().forEach(builder::codec);
    listeners.orderedStream().forEach(builder::listener);
    customizers.orderedStream().forEach(customizer -> customizer.customize(builder));
    return builder.build();
  }

  private static void applyConnection(
      ColonnadeProperties properties,
      ObjectProvider<SslBundles> sslBundles,
      SessionBuilder builder) {
    if (properties.uri() != null && !properties.contactPoints().isEmpty()) {
      // Both lists would be used, and they may well be of two clusters.
      throw new IllegalStateException(
          "colonnade.uri and colonnade.contact-points both name nodes. Keep one of them.");
    }
    ifSet(properties.uri(), builder::uri);
    builder.contactPoints(properties.contactPoints().toArray(String[]::new));
    ifSet(properties.localDataCenter(), builder::localDataCenter);
    ifSet(properties.sslBundle(), name -> builder.tls(tls(sslBundles.getObject().getBundle(name))));
    String password = properties.password();
    ifSet(password, builder::password);
    ifSet(
        properties.username(),
        name -> {
          if (password == null) {
            throw new IllegalStateException(
                "colonnade.username is set, but colonnade.password is not.");
          }
          builder.credentials(name, password);
        });
  }

  private static Tls tls(SslBundle bundle) {
    if (bundle.getOptions().isSpecified()) {
      throw new IllegalStateException(
          "The bundle in colonnade.ssl-bundle sets ciphers or protocols, which the driver cannot apply. Name one without options, and limit them with the JVM's jdk.tls.client properties.");
    }
    return Tls.of(bundle.createSslContext());
  }

  private static void applyOptions(ColonnadeProperties properties, SessionBuilder builder) {
    ifSet(properties.consistency(), builder::defaults);
    ifSet(properties.serialConsistency(), builder::defaults);
    ifSet(properties.timeout(), timeout -> builder.defaults(RequestTimeout.of(timeout)));
    ifSet(properties.pageSize(), rows -> builder.defaults(PageSize.of(rows)));
  }

  @Bean
  @ConditionalOnMissingBean
  Mapper colonnadeMapper(
      Session session,
      ColonnadeProperties properties,
      ObjectProvider<Converter<?, ?>> converters,
      ObjectProvider<MapperCustomizer> customizers) {
    Mapper.Builder builder = Mapper.builder(session);
    ifSet(properties.keyspace(), builder::keyspace);
    switch (properties.schema()) {
      case CREATE -> builder.createSchema(Replication.factor(copies(properties, session)));
      case EXTEND -> builder.extendSchema();
      case VALIDATE -> {}
    }
    converters.orderedStream().forEach(builder::converter);
    customizers.orderedStream().forEach(customizer -> customizer.customize(builder));
    return builder.build();
  }

  private static int copies(ColonnadeProperties properties, Session session) {
    Map<String, Long> nodes =
        session.ring().nodes().stream()
            .collect(Collectors.groupingBy(NodeInfo::dataCenter, Collectors.counting()));
    return Objects.requireNonNullElse(
        properties.replicationFactor(),
        (int) Math.min(USUAL_COPIES, Collections.min(nodes.values())));
  }

  private static <T> void ifSet(@Nullable T value, Consumer<T> use) {
    if (value != null) {
      use.accept(value);
    }
  }
}
