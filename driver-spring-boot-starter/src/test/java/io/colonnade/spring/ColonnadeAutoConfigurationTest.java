package io.colonnade.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.driver.ConsistencyLevel;
import io.colonnade.driver.PageSize;
import io.colonnade.driver.RequestTimeout;
import io.colonnade.driver.SerialConsistency;
import io.colonnade.driver.Session;
import io.colonnade.mapper.Mapper;
import io.colonnade.mapper.MappingException;
import io.colonnade.node.LocalCluster;
import io.colonnade.spring.shop.Item;
import io.colonnade.spring.shop.Prices;
import io.colonnade.spring.shop.ShopApplication;
import java.io.IOException;
import java.net.URL;
import java.time.Duration;
import java.util.Collections;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.ssl.SslAutoConfiguration;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

class ColonnadeAutoConfigurationTest {
  private static final String SHOP = "colonnade.packages=" + Item.class.getPackageName();

  private static LocalCluster cluster;

  private final ApplicationContextRunner bare =
      new ApplicationContextRunner()
          .withConfiguration(AutoConfigurations.of(ColonnadeAutoConfiguration.class));
  private final ApplicationContextRunner connected =
      bare.withPropertyValues("colonnade.contact-points=" + cluster.contactPoint());

  @BeforeAll
  static void startNode() {
    cluster = LocalCluster.start(1);
  }

  @AfterAll
  static void stopNode() {
    cluster.close();
  }

  @Test
  void propertiesAndThenCustomizersReachTheSession() {
    connected
        .withPropertyValues(
            "colonnade.consistency=one",
            "colonnade.serial-consistency=local-serial",
            "colonnade.timeout=90s",
            "colonnade.page-size=7")
        .withBean(SessionCustomizer.class, () -> builder -> builder.defaults(PageSize.of(8)))
        .run(
            context ->
                assertThat(context.getBean(Session.class).options())
                    .isEqualTo(
                        context
                            .getBean(Session.class)
                            .options()
                            .with(
                                ConsistencyLevel.ONE,
                                SerialConsistency.LOCAL_SERIAL,
                                RequestTimeout.of(Duration.ofSeconds(90)),
                                PageSize.of(8))));
  }

  @Test
  void aUriConnectsAndItsSecretsAreNotShown() {
    bare.withPropertyValues(
            "colonnade.uri=colonnade://" + cluster.contactPoint() + "/system?consistency=ALL",
            "colonnade.username=ann",
            "colonnade.password=sesame")
        .run(
            context -> {
              assertThat(context.getBean(Session.class).defaultKeyspace()).contains("system");
              assertThat(context.getBean(Session.class).options().consistency())
                  .isEqualTo(ConsistencyLevel.ALL);
              assertThat(context.getBean(ColonnadeProperties.class).toString())
                  .doesNotContain("sesame");
            });
  }

  @Test
  void twoListsOfNodesAreRefused() {
    connected
        .withPropertyValues("colonnade.uri=colonnade://" + cluster.contactPoint())
        .run(context -> assertThat(context).getFailure().hasMessageContaining("both name nodes"));
  }

  @Test
  void anSslBundleRulesOutPlainTextAndIsNeverHalfApplied() {
    ApplicationContextRunner encrypted =
        connected
            .withConfiguration(AutoConfigurations.of(SslAutoConfiguration.class))
            .withPropertyValues("colonnade.ssl-bundle=db", "spring.ssl.bundle.pem.db.protocol=TLS");

    encrypted.run(
        context ->
            assertThat(context).getFailure().hasMessageContaining("Cannot connect to any node"));
    encrypted
        .withPropertyValues("spring.ssl.bundle.pem.db.options.enabled-protocols=TLSv1.3")
        .run(
            context ->
                assertThat(context).getFailure().hasMessageContaining("ciphers or protocols"));
  }

  @Test
  void aMissingSchemaStopsTheStartByDefault() {
    connected
        .withPropertyValues(SHOP, "colonnade.keyspace=absent")
        .run(
            context ->
                assertThat(context)
                    .getFailure()
                    .rootCause()
                    .isInstanceOf(MappingException.class)
                    .hasMessageContaining("keyspace absent does not exist"));
  }

  @Test
  void theApplicationsOwnBeansWin() {
    Prices free = code -> Optional.of(0L);
    bare.withPropertyValues(SHOP, "colonnade.keyspace=own", "colonnade.schema=create")
        .withBean(Session.class, () -> Session.connect(cluster.contactPoint()))
        .withBean(
            MapperCustomizer.class, () -> builder -> builder.converter(new ShopApplication().yen()))
        .withBean(Prices.class, () -> free)
        .run(
            context -> {
              assertThat(context).hasSingleBean(Session.class);
              assertThat(context.getBean(Prices.class)).isSameAs(free);
            });
  }

  @Test
  void itNeedsNeitherTheNodeNorActuatorNorMicrometer() {
    connected
        .withClassLoader(
            new FilteredClassLoader(
                "io.colonnade.node",
                "io.micrometer.core",
                "org.springframework.boot.actuate",
                "org.springframework.boot.health",
                "tools.jackson"))
        .run(
            context ->
                assertThat(context)
                    .hasSingleBean(Mapper.class)
                    .doesNotHaveBean("colonnadeHealthIndicator")
                    .doesNotHaveBean("colonnadeRequestMetrics"));
  }

  @Test
  void anEmbeddedNodeWithoutItsJarNamesTheDependency() {
    bare.withPropertyValues("colonnade.embedded.enabled=true")
        .withClassLoader(new FilteredClassLoader(LocalCluster.class))
        .run(
            context ->
                assertThat(context).getFailure().hasMessageContaining("io.colonnade:storage-node"));
  }

  @Test
  void theIdeIsToldOfEveryProperty() throws IOException {
    StringBuilder metadata = new StringBuilder();
    for (URL file :
        Collections.list(
            getClass()
                .getClassLoader()
                .getResources("META-INF/spring-configuration-metadata.json"))) {
      try (var in = file.openStream()) {
        metadata.append(new String(in.readAllBytes(), UTF_8));
      }
    }

    assertThat(metadata)
        .contains(
            "colonnade.contact-points",
            "colonnade.embedded.nodes",
            "Role to log in as.",
            "management.health.colonnade.enabled");
  }
}
