package io.colonnade.examples.shop;

import static io.colonnade.driver.ConsistencyLevel.ALL;
import static io.colonnade.driver.ConsistencyLevel.QUORUM;

import io.colonnade.driver.ConsistencyLevel;
import io.colonnade.driver.NodeInfo;
import io.colonnade.driver.Replication;
import io.colonnade.driver.Session;
import io.colonnade.driver.UnavailableException;
import io.colonnade.examples.shop.Purchase.Line;
import io.colonnade.mapper.Mapper;
import io.colonnade.mapper.Repository;
import io.colonnade.node.LocalCluster;
import java.io.PrintStream;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Opens a shop on three embedded nodes, and keeps it open while one of them is away. Given a {@code
 * host:port}, it stores its data on that server instead and stops no node.
 */
public final class ShopExample {
  private static final int COPIES = 3;

  private final PrintStream out;
  private final Mapper mapper;
  private final Repository<Item> items;

  private ShopExample(Session session, PrintStream out) {
    int copies = (int) Math.min(COPIES, nodesInSmallestDataCenter(session));
    this.out = out;
    this.mapper =
        Mapper.builder(session).keyspace("shop").createSchema(Replication.factor(copies)).build();
    this.items = mapper.repository(Item.class);
  }

  public static void main(String[] args) {
    if (args.length == 0) {
      runEmbedded(System.out);
    } else {
      runAgainst(args[0], System.out);
    }
  }

  static void runEmbedded(PrintStream out) {
    // With hints and anti-entropy off, only a read can mend a replica.
    try (LocalCluster cluster =
            LocalCluster.builder().nodes(COPIES).hints(false).antiEntropy(false).start();
        Session session = Session.connect(cluster.contactPoint())) {
      out.println("Three nodes are running, and each will keep a copy of everything.");
      ShopExample shop = new ShopExample(session, out);
      shop.trade();
      shop.loseANode(cluster);
      shop.mendIt(cluster);
    }
  }

  static void runAgainst(String contactPoint, PrintStream out) {
    try (Session session = Session.connect(contactPoint)) {
      out.println("Connected. The shop's tables are in the keyspace shop.");
      new ShopExample(session, out).trade();
    }
  }

  private static long nodesInSmallestDataCenter(Session session) {
    return Collections.min(
        session.ring().nodes().stream()
            .collect(Collectors.groupingBy(NodeInfo::dataCenter, Collectors.counting()))
            .values());
  }

  private void trade() {
    listItems();
    countStock();
    takePurchase();
  }

  private void listItems() {
    items.save(new Item("RX", "Radio", 4800, Map.of("bands", "AM/FM", "discount", "10%")));
    items.save(new Item("TS", "T-shirt", 1500, Map.of("colour", "indigo", "size", "M")));

    out.printf("%nThe shop lists two items. Their rows have different columns:%n");
    for (Item item : items.findAll(List.of("RX", "TS"))) {
      out.printf("  %s  %-8s %d yen  %s%n", item.code(), item.name(), item.price(), item.extra());
    }
  }

  private void countStock() {
    Repository<Stock> stock = mapper.repository(Stock.class);
    stock.save(new Stock("RX", "Tokyo", 12));
    stock.save(new Stock("RX", "Fukuoka", 7));
    stock.save(new Stock("RX", "Kobe", 3));

    out.printf("%nThe radio's stock is one row, sorted by warehouse. From Kobe to Tokyo:%n");
    for (Stock shelf : stock.slice("RX").from("Kobe").to("Tokyo").list()) {
      out.printf("  %-6s %d%n", shelf.warehouse(), shelf.quantity());
    }
  }

  private void takePurchase() {
    Repository<Purchase> purchases = mapper.repository(Purchase.class);
    purchases.save(
        new Purchase(
            "P-1", "Ann", new TreeMap<>(Map.of(1, new Line("RX", 1), 2, new Line("TS", 2)))));

    Purchase purchase = purchases.find("P-1").orElseThrow();
    out.printf("%n%s makes a purchase. One read returns it with its lines:%n", purchase.customer());
    purchase
        .lines()
        .forEach(
            (number, line) -> out.printf("  %d. %d x %s%n", number, line.quantity(), line.item()));
  }

  private void loseANode(LocalCluster cluster) {
    // Reading at ALL first makes sure that the node leaves with a copy of the radio.
    Item radio = items.with(ALL).find("RX").orElseThrow();
    cluster.node(2).stop();
    out.printf("%nNode 2 stops.%n");

    out.printf(
        "  QUORUM needs two copies of three, and works: the radio costs %d.%n", priceAt(QUORUM));
    try {
      out.printf("  ALL reads %d.%n", priceAt(ALL));
    } catch (UnavailableException e) {
      out.println("  ALL needs all three, and is refused.");
    }

    items.with(QUORUM).update(radio, radio.withPrice(3900));
    out.printf("  The radio goes on sale at %d. Node 2 does not hear of it.%n", priceAt(QUORUM));
  }

  private void mendIt(LocalCluster cluster) {
    cluster.node(2).start();
    out.printf("%nNode 2 is back, and its own copy still says %s.%n", priceOnNodeTwo(cluster));
    out.printf("  A read at ALL compares the copies, and answers %d.%n", priceAt(ALL));
    out.printf(
        "  That read has repaired node 2. Its own copy now says %s.%n", priceOnNodeTwo(cluster));
  }

  private int priceAt(ConsistencyLevel level) {
    return items.with(level).find("RX").orElseThrow().price();
  }

  private static @Nullable String priceOnNodeTwo(LocalCluster cluster) {
    return cluster
        .node(2)
        .stored("SELECT price FROM shop.item WHERE code = 'RX'")
        .get(0)
        .get("price");
  }
}
