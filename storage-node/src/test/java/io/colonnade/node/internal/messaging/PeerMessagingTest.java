package io.colonnade.node.internal.messaging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.colonnade.node.internal.env.Codec;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.env.Network;
import io.colonnade.node.sim.SimNetwork;
import io.colonnade.node.sim.SimNetwork.Faults;
import io.colonnade.node.sim.SimProcess;
import io.colonnade.node.sim.Simulator;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PeerMessagingTest {
  private static final Verb<Long, Long> ECHO = new Verb<>(5, "echo", Codec.LONG, Codec.LONG);
  private static final Duration TIMEOUT = Duration.ofSeconds(2);

  private final Simulator simulator = new Simulator(1);
  private final SimNetwork network = new SimNetwork(simulator);
  private final Host caller = new Host(1);
  private final Host callee = new Host(2);
  private final List<Object> outcomes = new ArrayList<>();

  @Test
  void everyRequestHasOneOutcomeAndItIsItsOwn() {
    callee.messaging.handle(ECHO, (number, exchange) -> exchange.reply(number));
    network.setFaults(new Faults(0.1, 0.3, 0.3, 0.02));
    List<Long> ended = new ArrayList<>();

    for (long i = 0; i < 1_000; i++) {
      long number = i;
      ReplyHandler<Long> handler = ReplyHandler.of(ended::add, failure -> ended.add(number));
      caller.messenger().request(callee, ECHO, number, 0, caller.deadline(), handler);
      simulator.runFor(Duration.ofMillis(i % 5));
    }
    simulator.runFor(Duration.ofSeconds(20));

    assertThat(ended)
        .containsExactlyInAnyOrderElementsOf(LongStream.range(0, 1_000).boxed().toList());
  }

  @Test
  void anUnansweredRequestFailsAtItsDeadline() {
    callee.messaging.handle(ECHO, (number, exchange) -> {});

    ask(callee, 0, TIMEOUT.minusMillis(1));
    assertThat(outcomes).isEmpty();
    simulator.runFor(Duration.ofMillis(25));

    assertThat(outcomes).containsExactly(Failure.TIMEOUT);
  }

  @Test
  void aConnectionThatHasGoneSilentIsReplacedBeforeItIsNeeded() {
    callee.messaging.handle(ECHO, (number, exchange) -> exchange.reply(number));
    callee.deafToFirstConnection = true;
    caller.messenger().send(callee, ECHO, 0L, 0);
    simulator.runFor(Duration.ofSeconds(7));

    ask(callee, 0, Duration.ofSeconds(20));
    ask(callee, 0, TIMEOUT);

    assertThat(outcomes).containsExactly(1L, 1L);
    assertThat(callee.accepted).as("an idle, sound connection is kept").isEqualTo(2);
  }

  @Test
  void aRequestWaitsUntilItsReceiverHasReachedItsEpoch() {
    callee.messaging.handle(ECHO, (number, exchange) -> exchange.reply(callee.epoch));

    ask(callee, 7, Duration.ofSeconds(1));
    assertThat(outcomes).isEmpty();
    assertThat(callee.wantedEpoch).isEqualTo(7);
    callee.reach(7);

    assertThat(outcomes).containsExactly(7L);
  }

  @Test
  void aStaleSenderHearsOfItOnceItHasCaughtUp() {
    callee.messaging.handle(ECHO, (number, exchange) -> exchange.fail(Failure.STALE_EPOCH));
    callee.reach(9);

    ask(callee, 0, Duration.ofSeconds(1));
    assertThat(outcomes).isEmpty();
    caller.reach(caller.wantedEpoch);

    assertThat(outcomes).containsExactly(Failure.STALE_EPOCH);
  }

  @Test
  void theHandshakeKeepsOutOtherClustersOtherHostsAndNewcomers() {
    callee.messaging.handle(ECHO, (number, exchange) -> exchange.reply(number));

    ask(new PeerAddress(new UUID(0, 3), callee.peerAddress()), 0, TIMEOUT);
    caller.clusterId = new UUID(7, 7);
    ask(callee, 0, TIMEOUT);
    caller.clusterId = null;
    ask(callee, 0, TIMEOUT);

    assertThat(outcomes).hasSize(3);
    assertThat(outcomes.get(0)).asString().contains("has host id " + callee.hostId());
    assertThat(outcomes.get(1)).asString().contains("belongs to cluster " + callee.clusterId);
    assertThat(outcomes.get(2)).asString().contains("does not serve request number 5");
  }

  @Test
  void aRequestThatCannotBeEncodedSpoilsNoOther() {
    callee.messaging.handle(ECHO, (number, exchange) -> exchange.reply(number));

    assertThatThrownBy(() -> caller.messenger().send(callee, ECHO, null, 0))
        .isInstanceOf(NullPointerException.class);
    ask(callee, 0, TIMEOUT);

    assertThat(outcomes).containsExactly(1L);
  }

  @Test
  void whatWaitsForAConnectionIsBounded() {
    Verb<byte[], byte[]> bulk = new Verb<>(6, "bulk", Codec.BYTES, Codec.BYTES);
    network.block(caller.peerAddress(), callee.peerAddress());
    List<Failure.Kind> failures = new ArrayList<>();
    ReplyHandler<byte[]> handler = ReplyHandler.of(reply -> {}, why -> failures.add(why.kind()));

    for (int i = 0; i < 40; i++) {
      caller.messenger().request(callee, bulk, new byte[1 << 20], 0, caller.deadline(), handler);
    }
    simulator.runFor(Duration.ofMillis(10));

    assertThat(failures).hasSize(8).containsOnly(Failure.Kind.OVERLOADED);
  }

  private void ask(Peer peer, long epoch, Duration thenWait) {
    ReplyHandler<Long> handler = ReplyHandler.of(outcomes::add, outcomes::add);
    caller.messenger().request(peer, ECHO, 1L, epoch, caller.deadline(), handler);
    simulator.runFor(thenWait);
  }

  /** The far end of a connection that a firewall has dropped. */
  private static final class Deaf implements Network.Receiver {
    @Override
    public void onOpen() {}

    @Override
    public void onPacket(byte[] packet) {}

    @Override
    public void onClose(String reason) {}
  }

  private final class Host implements LocalNode {
    final int number;
    final SimProcess process = new SimProcess(simulator, 2);
    final PeerMessaging messaging;
    UUID clusterId = new UUID(1, 1);
    long epoch;
    long wantedEpoch;
    int accepted;
    boolean deafToFirstConnection;

    Host(int number) {
      this.number = number;
      messaging =
          new PeerMessaging(process, counting(network.attach(process, peerAddress())), this);
      messaging.listen();
    }

    private Network counting(Network real) {
      return new Network() {
        @Override
        public void listen(Acceptor acceptor) {
          real.listen(
              (loop, connection) -> {
                boolean deaf = accepted++ == 0 && deafToFirstConnection;
                return deaf ? new Deaf() : acceptor.accept(loop, connection);
              });
        }

        @Override
        public Connection connect(Loop loop, InetSocketAddress to, Receiver receiver) {
          return real.connect(loop, to, receiver);
        }
      };
    }

    Messenger messenger() {
      return messaging.messenger(process.loops().get(1));
    }

    long deadline() {
      return process.nanoTime() + TIMEOUT.toNanos();
    }

    void reach(long newEpoch) {
      epoch = newEpoch;
      messaging.onNewEpoch();
      simulator.runFor(Duration.ofMillis(10));
    }

    @Override
    public UUID hostId() {
      return new UUID(0, number);
    }

    @Override
    public InetSocketAddress peerAddress() {
      return new InetSocketAddress(InetAddress.getLoopbackAddress(), number);
    }

    @Override
    public UUID clusterId() {
      return clusterId;
    }

    @Override
    public long epoch() {
      return epoch;
    }

    @Override
    public boolean hasDeparted(UUID hostId) {
      return false;
    }

    @Override
    public void onBehind(Peer peer, long ahead) {
      wantedEpoch = ahead;
    }

    @Override
    public void onDisconnected(Loop loop, UUID hostId, String reason) {}

    @Override
    public void onExpelled() {}
  }
}
