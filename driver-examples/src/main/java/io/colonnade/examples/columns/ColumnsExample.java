package io.colonnade.examples.columns;

import io.colonnade.driver.Keyspace;
import io.colonnade.driver.Replication;
import io.colonnade.driver.Session;
import io.colonnade.driver.WriteTimestamp;
import io.colonnade.driver.columns.Column;
import io.colonnade.driver.columns.DynamicFamily;
import io.colonnade.driver.columns.DynamicSuperFamily;
import io.colonnade.driver.columns.SuperColumn;
import io.colonnade.node.LocalCluster;
import java.io.PrintStream;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;

/** Column families and super column families, with no class and no CQL. */
public final class ColumnsExample {
  private ColumnsExample() {}

  public static void main(String[] args) {
    run(System.out);
  }

  static void run(PrintStream out) {
    try (LocalCluster cluster = LocalCluster.start(1);
        Session session = Session.connect(cluster.contactPoint())) {
      Keyspace shop = session.keyspace("shop").createIfAbsent(Replication.factor(1));
      columns(shop, out);
      superColumns(shop, out);
    }
  }

  private static void columns(Keyspace shop, PrintStream out) {
    DynamicFamily<String, String, String> notes =
        shop.family("notes", String.class, String.class, String.class).createIfAbsent();
    notes.put("RX", "colour", "red");
    notes.putAll("TV", Map.of("size", "32 inch", "stand", "included"));
    Column<String, String> colour = notes.get("RX", "colour").orElseThrow();

    out.println("Each row has its own columns:");
    notes
        .multiGet(List.of("RX", "TV"))
        .forEach((key, row) -> out.println("  " + key + " " + show(row)));

    notes.with(WriteTimestamp.ofMicros(colour.timestamp() - 1)).put("RX", "colour", "blue");
    out.println("A write with an older timestamp loses: " + show(notes.slice("RX").list()));

    notes.mutate("TV").deleteRow().put("size", "40 inch").apply();
    out.println("A mutation replaces a row in one step: " + show(notes.slice("TV").list()));
  }

  private static void superColumns(Keyspace shop, PrintStream out) {
    DynamicSuperFamily<String, LocalDate, String, Integer> sales =
        shop.superFamily("sales", String.class, LocalDate.class, String.class, Integer.class)
            .createIfAbsent();
    sales.putAll("RX", LocalDate.of(2027, 1, 4), Map.of("Kobe", 3, "Tokyo", 8));
    sales.put("RX", LocalDate.of(2027, 1, 5), "Tokyo", 5);
    sales.put("RX", LocalDate.of(2027, 1, 6), "Osaka", 2);
    List<SuperColumn<LocalDate, String, Integer>> lastTwoDays =
        sales.slice("RX").reversed().limit(2).list();

    out.println("RX sold on " + sales.count("RX") + " days. The last two:");
    lastTwoDays.forEach(day -> out.println("  " + day.name() + " " + day.values()));
  }

  private static List<String> show(List<Column<String, String>> columns) {
    return columns.stream().map(column -> column.name() + "=" + column.value()).toList();
  }
}
