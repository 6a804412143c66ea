package io.colonnade.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.colonnade.driver.Session;
import io.colonnade.mapper.Mapper;
import io.colonnade.node.LocalCluster;
import io.colonnade.spring.shop.Catalog;
import io.colonnade.spring.shop.Item;
import io.colonnade.spring.shop.ShopApplication;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.SpringBootVersion;
import org.springframework.context.ConfigurableApplicationContext;

/** Runs a real web application, on whichever line of Boot the build has put on the class path. */
class ShopApplicationTest {
  private static final Item RADIO = new Item("RX", new Item.Price(4800), new Item.Specs("RX-1"));

  @Test
  void injectsRepositoriesAndDaosAndReportsHealthAndMetrics() throws Exception {
    assertThat(SpringBootVersion.getVersion())
        .isEqualTo(System.getProperty("expected.boot.version", SpringBootVersion.getVersion()));
    try (ConfigurableApplicationContext app = SpringApplication.run(ShopApplication.class)) {
      Catalog catalog = app.getBean(Catalog.class);

      catalog.add(RADIO);

      assertThat(catalog.priceOf("RX")).contains(4800L);
      assertThat(
              app.getBean(Session.class)
                  .execute("SELECT specs FROM shop.item")
                  .all()
                  .get(0)
                  .getString(0))
          .as("JSON by the application's own naming strategy")
          .isEqualTo("{\"model_name\":\"RX-1\"}");
      assertThat(app.getBean(Mapper.class).repository(Item.class).find("RX")).contains(RADIO);
      assertThat(get(app, "health/colonnade")).contains("\"UP\"", "\"connected\":1");
      assertThat(get(app, "metrics/colonnade.requests")).contains("COUNT", "item");
      assertThat(get(app, "metrics/colonnade.nodes.connected")).contains("1.0");

      app.getBean(LocalCluster.class).node(0).stop();
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> get(app, "health/colonnade").contains("\"DOWN\""));
    }
  }

  @Test
  void anEmbeddedNodeKeepsItsDataInAGivenFolder(@TempDir Path data) {
    String folder = "--colonnade.embedded.data=" + data;
    String noWeb = "--spring.main.web-application-type=none";
    try (ConfigurableApplicationContext app =
        SpringApplication.run(ShopApplication.class, folder, noWeb)) {
      app.getBean(Catalog.class).add(RADIO);
    }

    try (ConfigurableApplicationContext app =
        SpringApplication.run(
            ShopApplication.class, folder, noWeb, "--colonnade.schema=validate")) {
      assertThat(app.getBean(Catalog.class).priceOf("RX")).contains(4800L);
    }
  }

  private static String get(ConfigurableApplicationContext app, String endpoint)
      throws IOException, InterruptedException {
    URI uri =
        URI.create(
            "http://127.0.0.1:"
                + app.getEnvironment().getProperty("local.server.port")
                + "/actuator/"
                + endpoint);
    return HttpClient.newHttpClient()
        .send(HttpRequest.newBuilder(uri).build(), HttpResponse.BodyHandlers.ofString())
        .body();
  }
}
