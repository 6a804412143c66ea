package io.colonnade.node.internal.cql.system;

import io.colonnade.node.internal.cluster.Cluster;
import io.colonnade.node.internal.cluster.ClusterMetadata;
import io.colonnade.node.internal.cluster.Member;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Environment;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.messaging.Failure;
import io.colonnade.node.internal.messaging.Messaging;
import io.colonnade.node.internal.messaging.Peer;
import io.colonnade.node.internal.messaging.ReplyHandler;
import io.colonnade.node.internal.messaging.Verb;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Puts one question to several nodes, this one included, and gathers what each says. A node that is
 * down is not asked.
 */
public final class Survey<Q, R> {
  private final Environment environment;
  private final Cluster cluster;
  private final Messaging messaging;
  private final Verb<Q, R> verb;
  private final Duration timeout;

  /** One node's reply, or else why there is none. */
  public record Answer<R>(Member member, @Nullable R reply, @Nullable String error) {}

  public Survey(
      Environment environment,
      Cluster cluster,
      Messaging messaging,
      Verb<Q, R> verb,
      Duration timeout) {
    this.environment = environment;
    this.cluster = cluster;
    this.messaging = messaging;
    this.verb = verb;
    this.timeout = timeout;
  }

  /** Asks every member. */
  public void askAll(Loop loop, Q question, Callback<List<Answer<R>>> callback) {
    ClusterMetadata metadata = cluster.metadata();
    ask(loop, metadata.members(), metadata.epoch(), question, callback);
  }

  /** Calls back on {@code loop}, with an answer for each member in order. It never fails. */
  public void ask(
      Loop loop, List<Member> members, long epoch, Q question, Callback<List<Answer<R>>> callback) {
    Gathering gathering = new Gathering(members, callback);
    long deadline = environment.clock().nanoTime() + timeout.toNanos();
    if (members.isEmpty()) {
      callback.onSuccess(List.of());
    }
    for (Member member : members) {
      if (cluster.isAlive(member)) {
        messaging.messenger(loop).request(member, verb, question, epoch, deadline, gathering);
      } else {
        gathering.add(new Answer<>(member, null, "down"));
      }
    }
  }

  private final class Gathering implements ReplyHandler<R> {
    private final List<Member> members;
    private final Callback<List<Answer<R>>> callback;
    private final List<Answer<R>> answers = new ArrayList<>();

    Gathering(List<Member> members, Callback<List<Answer<R>>> callback) {
      this.members = members;
      this.callback = callback;
    }

    @Override
    public void onReply(Peer from, R reply) {
      add(new Answer<>((Member) from, reply, null));
    }

    @Override
    public void onFailure(Peer from, Failure failure) {
      add(new Answer<>((Member) from, null, failure.detail()));
    }

    void add(Answer<R> answer) {
      answers.add(answer);
      if (answers.size() == members.size()) {
        answers.sort(Comparator.comparingInt(each -> members.indexOf(each.member())));
        callback.onSuccess(answers);
      }
    }
  }
}
