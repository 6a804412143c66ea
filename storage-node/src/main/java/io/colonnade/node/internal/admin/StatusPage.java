package io.colonnade.node.internal.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import com.google.common.html.HtmlEscapers;
import com.google.common.io.Resources;
import com.google.common.primitives.Longs;
import com.google.errorprone.annotations.FormatMethod;
import io.colonnade.node.internal.cluster.Cluster;
import io.colonnade.node.internal.cluster.ClusterMetadata;
import io.colonnade.node.internal.cluster.Member;
import io.colonnade.node.internal.repair.Job;
import io.colonnade.protocol.ring.Ring;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Fills in {@code status.html}: the cluster as this node sees it, and this node's own work. */
final class StatusPage {
  private static final Pattern SLOT = Pattern.compile("\\{\\{(\\w+)}}");
  private static final double TOKENS = 0x1p64;
  private static final int COLOURS = 8;
  private static final int JOBS = 12;

  private final NodeView node;
  private final Cluster cluster;
  private final String template = template();

  StatusPage(NodeView node) {
    this.node = node;
    this.cluster = node.cluster();
  }

  String render() {
    ClusterMetadata metadata = cluster.metadata();
    List<Member> members = metadata.members();
    Member self = metadata.member(cluster.selfId());
    double[] shares = new double[members.size()];
    Map<String, String> slots =
        Map.of(
            "node",
            escape(self == null ? "joining" : self.toString()),
            "cluster",
            "Cluster " + metadata.clusterId() + ", epoch " + metadata.epoch(),
            "arcs",
            arcs(members, shares),
            "up",
            members.stream().filter(cluster::isAlive).count() + " of " + members.size(),
            "nodes",
            nodes(members, shares),
            "traffic",
            traffic(node.traffic().recent()),
            "jobs",
            jobs(node.jobs().get()),
            "readings",
            readings());
    return SLOT.matcher(template)
        .replaceAll(slot -> Matcher.quoteReplacement(slots.getOrDefault(slot.group(1), "")));
  }

  /** Draws each range as a dash on a circle of length 1, and adds it to its owner's share. */
  private static String arcs(List<Member> members, double[] shares) {
    Ring<Integer> ring = ringOfIndexes(members);
    StringBuilder arcs = new StringBuilder();
    for (int range = 0; range < ring.size(); range++) {
      double start = ring.tokenBefore(range) / TOKENS + 0.5;
      double length = ring.token(range) / TOKENS + 0.5 - start + (range == 0 ? 1 : 0);
      int owner = ring.owner(range).node();
      shares[owner] += length;
      arcs.append(
          format(
              "<circle class='c%d' r='80' pathLength='1' stroke-dasharray='%.5f 1'"
                  + " transform='rotate(%.3f)'/>",
              owner % COLOURS, length, start * 360 - 90));
    }
    return arcs.toString();
  }

  private static Ring<Integer> ringOfIndexes(List<Member> members) {
    return new Ring<>(
        IntStream.range(0, members.size())
            .mapToObj(i -> new Ring.Member<>(i, "", "", Longs.toArray(members.get(i).tokens())))
            .toList());
  }

  private String nodes(List<Member> members, double[] shares) {
    StringBuilder rows = new StringBuilder();
    for (int i = 0; i < members.size(); i++) {
      Member member = members.get(i);
      rows.append(
          format(
              "<tr><td><i class='c%d'></i>%s%s<td class='%4$s'>%4$s<td>%5$s<td>%6$s<td>%7$s"
                  + "<td class='number'>%8$.1f%%<td class='id'>%9$s",
              i % COLOURS,
              escape(member.toString()),
              member.hostId().equals(cluster.selfId()) ? " <small>this node</small>" : "",
              cluster.isAlive(member) ? "up" : "down",
              word(member.state()),
              escape(member.datacenter()),
              escape(member.rack()),
              shares[i] * 100,
              member.hostId()));
    }
    return rows.toString();
  }

  private static String traffic(Traffic.Window window) {
    return figure(format("%,.0f", window.requests() / window.seconds()), "requests a second")
        + figure(format("%,.1f", window.errors() / window.seconds()), "errors a second")
        + figure(latency(window, 0.5), "median latency")
        + figure(latency(window, 0.99), "99th percentile");
  }

  private static String latency(Traffic.Window window, double share) {
    if (window.requests() == 0) {
      return "&ndash;";
    }
    double millis = window.quantileMicros(share) / 1000.0;
    return millis < 10 ? format("&le; %.2f ms", millis) : format("&le; %,.0f ms", millis);
  }

  private static String figure(String value, String label) {
    return "<div><b>" + value + "</b>" + label + "</div>";
  }

  private String readings() {
    return node.readings().stream()
        .map(r -> format("<tr><td>%s<td class='number'>%,d", r.label(), r.value().getAsLong()))
        .collect(joining());
  }

  private static String jobs(List<Job> oldestFirst) {
    return oldestFirst.isEmpty()
        ? "<tr><td>Nothing has run yet."
        : Lists.reverse(oldestFirst).stream().limit(JOBS).map(StatusPage::job).collect(joining());
  }

  private static String job(Job job) {
    String error = job.error();
    return format(
        "<tr><td>%s<td>%s<td><progress value='%.3f'></progress> %s<td class='number'>%,d bytes%s",
        word(job.kind()),
        escape(job.subject()),
        job.progress(),
        word(job.state()),
        job.bytes(),
        error == null ? "" : "<tr><td colspan='4' class='down'>" + escape(error));
  }

  private static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  @FormatMethod
  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }

  private static String escape(String text) {
    return HtmlEscapers.htmlEscaper().escape(text);
  }

  private static String template() {
    try {
      return Resources.toString(Resources.getResource(StatusPage.class, "status.html"), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
