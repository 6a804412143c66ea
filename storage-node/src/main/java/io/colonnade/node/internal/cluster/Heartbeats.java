package io.colonnade.node.internal.cluster;

import io.colonnade.node.internal.cluster.Cluster.LivenessListener;
import io.colonnade.node.internal.env.Cancellable;
import io.colonnade.node.internal.env.Clock;
import io.colonnade.node.internal.env.Codec;
import io.colonnade.node.internal.env.Environment;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.messaging.Exchange;
import io.colonnade.node.internal.messaging.Peer;
import io.colonnade.node.internal.messaging.PeerMessaging;
import io.colonnade.node.internal.messaging.ReplyHandler;
import io.colonnade.node.internal.messaging.Verb;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.ObjLongConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Who is up, and at which epoch. Any thread may ask; all else happens on the first loop.
 *
 * <p>A member is up while it answers this node's pings. It is down at once when its connection
 * ends, and otherwise after five seconds of silence. Silence is counted in ticks and not in time,
 * so a node that was itself paused does not blame the others.
 */
final class Heartbeats {
  private static final Logger LOG = LoggerFactory.getLogger(Heartbeats.class);
  private static final Duration TICK = Duration.ofMillis(500);
  private static final int SILENT_TICKS = 10;
  private static final long PING_TIMEOUT_NANOS = TICK.toNanos() * SILENT_TICKS;

  /** The sender's epoch, and whether it counts the receiver as up. */
  private record Beat(long epoch, boolean seesReceiver) {
    static final Codec<Beat> CODEC =
        Codec.of(
            (beat, out) -> out.writeVarLong(beat.epoch).writeBoolean(beat.seesReceiver),
            in -> new Beat(in.readVarLong(), in.readBoolean()));
  }

  private static final Verb<Beat, Beat> PING = new Verb<>(1, "ping", Beat.CODEC, Beat.CODEC);

  private static final class Contact {
    volatile boolean alive;
    volatile long epoch;
    boolean tried;
    boolean seesUs;
    int silentTicks;
  }

  private final Loop loop;
  private final Clock clock;
  private final PeerMessaging messaging;
  private final MetadataKeeper keeper;
  private final Conditions conditions;
  private final ObjLongConsumer<Peer> catchUp;
  private final Map<UUID, Contact> contacts = new ConcurrentHashMap<>();
  private final List<LivenessListener> listeners = new CopyOnWriteArrayList<>();
  private boolean started;

  Heartbeats(
      Environment env,
      PeerMessaging messaging,
      MetadataKeeper keeper,
      Conditions conditions,
      ObjLongConsumer<Peer> catchUp) {
    this.loop = env.loops().get(0);
    this.clock = env.clock();
    this.messaging = messaging;
    this.keeper = keeper;
    this.conditions = conditions;
    this.catchUp = catchUp;
    messaging.handle(PING, (beat, exchange) -> loop.execute(() -> onPing(beat, exchange)));
  }

  void start() {
    started = true;
    track(false);
    loop.every(TICK, this::tick);
  }

  Cancellable addListener(LivenessListener listener) {
    listeners.add(listener);
    return () -> listeners.remove(listener);
  }

  boolean isAlive(UUID hostId) {
    Contact contact = contacts.get(hostId);
    return contact == null ? hostId.equals(keeper.selfId()) || isNew(hostId) : contact.alive;
  }

  /** A member that has only just joined is up, or its first requests would be refused. */
  private boolean isNew(UUID hostId) {
    return keeper.current().member(hostId) != null;
  }

  long epochOf(UUID hostId) {
    if (hostId.equals(keeper.selfId())) {
      return keeper.current().epoch();
    }
    Contact contact = contacts.get(hostId);
    return contact == null ? 0 : contact.epoch;
  }

  /** Whether every member that is up has reached {@code epoch}. */
  boolean allReached(long epoch) {
    return keeper.current().members().stream()
        .allMatch(member -> !isAlive(member.hostId()) || epochOf(member.hostId()) >= epoch);
  }

  /**
   * Whether every member was tried, and those that are up have no newer epoch and see this member.
   */
  boolean allGreeted() {
    long epoch = keeper.current().epoch();
    boolean unknown = keeper.current().member(keeper.selfId()) == null;
    return contacts.values().stream()
        .allMatch(
            each -> each.alive ? (each.seesUs || unknown) && each.epoch <= epoch : each.tried);
  }

  /** Tells the members of the new epoch, which is how it spreads. */
  void onMetadataChange() {
    if (started) {
      track(true);
    }
  }

  private void track(boolean presumeAlive) {
    ClusterMetadata metadata = keeper.current();
    contacts.keySet().removeIf(hostId -> metadata.member(hostId) == null);
    for (Member member : metadata.members()) {
      if (!member.hostId().equals(keeper.selfId())) {
        Contact fresh = new Contact();
        fresh.alive = presumeAlive;
        contacts.putIfAbsent(member.hostId(), fresh);
        ping(member);
      }
    }
  }

  void onDisconnected(UUID hostId, String reason) {
    messaging.disconnectOthers(loop, hostId, reason);
    Member member = keeper.current().member(hostId);
    Contact contact = contacts.get(hostId);
    if (member != null && contact != null) {
      boolean wasAlive = contact.alive;
      markDown(member, contact, reason);
      if (wasAlive) {
        ping(member);
      }
    }
  }

  private void tick() {
    for (Member member : keeper.current().members()) {
      Contact contact = contacts.get(member.hostId());
      if (contact != null && ++contact.silentTicks > SILENT_TICKS) {
        String reason =
            "it has not answered for " + TICK.multipliedBy(SILENT_TICKS).toSeconds() + " s";
        contact.silentTicks = 0;
        markDown(member, contact, reason);
        // TCP backs off for minutes on a dead link, so the next try needs a new connection.
        messaging.disconnect(loop, member.hostId(), reason);
      } else if (contact != null) {
        ping(member);
      }
    }
  }

  private void ping(Member member) {
    messaging
        .messenger(loop)
        .request(
            member,
            PING,
            beatFor(member.hostId()),
            0,
            clock.nanoTime() + PING_TIMEOUT_NANOS,
            ReplyHandler.of(beat -> onAnswer(member, beat), failure -> {}));
  }

  private Beat beatFor(UUID hostId) {
    return new Beat(keeper.current().epoch(), isAlive(hostId));
  }

  private void onAnswer(Member member, Beat beat) {
    Contact contact = contacts.get(member.hostId());
    if (contact != null) {
      contact.silentTicks = 0;
      if (!contact.alive) {
        contact.alive = true;
        LOG.info("{} is up", member);
        ping(member);
        listeners.forEach(listener -> listener.onChange(member, true));
      }
      hear(member, contact, beat);
    }
  }

  private void onPing(Beat beat, Exchange<Beat> exchange) {
    Beat answer = beatFor(exchange.sender());
    exchange.loop().execute(() -> exchange.reply(answer));
    Member member = keeper.current().member(exchange.sender());
    Contact contact = contacts.get(exchange.sender());
    if (member != null && contact != null) {
      if (!contact.alive) {
        ping(member);
      }
      hear(member, contact, beat);
    }
  }

  private void hear(Member member, Contact contact, Beat beat) {
    contact.epoch = Math.max(contact.epoch, beat.epoch());
    contact.seesUs = beat.seesReceiver();
    catchUp.accept(member, beat.epoch());
    conditions.check();
  }

  private void markDown(Member member, Contact contact, String reason) {
    contact.tried = true;
    if (contact.alive) {
      contact.alive = false;
      LOG.info("{} is down: {}", member, reason);
      listeners.forEach(listener -> listener.onChange(member, false));
    }
    conditions.check();
  }
}
