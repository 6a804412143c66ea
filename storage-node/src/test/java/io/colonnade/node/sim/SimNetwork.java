package io.colonnade.node.sim;

import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.env.Network;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A network that carries copies of real packets, and may lose, repeat, delay and block them. */
public final class SimNetwork {
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);

  /** For each packet, the chance of each mishap. A straggler is overtaken by later packets. */
  public record Faults(double loss, double duplication, double stragglers, double resets) {
    public static final Faults NONE = new Faults(0, 0, 0, 0);
  }

  private record Direction(InetSocketAddress from, InetSocketAddress to) {}

  private record Listener(SimProcess process, Network.Acceptor acceptor) {}

  private final Simulator simulator;
  private final Map<InetSocketAddress, Listener> listeners = new HashMap<>();
  private final Set<Direction> blocked = new HashSet<>();
  private final List<End> ends = new ArrayList<>();
  private Faults faults = Faults.NONE;
  private long bytesSent;

  public SimNetwork(Simulator simulator) {
    this.simulator = simulator;
  }

  public long bytesSent() {
    return bytesSent;
  }

  public void setFaults(Faults newFaults) {
    faults = newFaults;
  }

  /** Silently drops all that goes one way. */
  public void block(InetSocketAddress from, InetSocketAddress to) {
    blocked.add(new Direction(from, to));
  }

  public void unblockAll() {
    blocked.clear();
  }

  /** Closes a dead process's connections, as its kernel does unless the power failed too. */
  public void hangUp(SimProcess process) {
    List.copyOf(ends).stream().filter(end -> end.process == process).forEach(End::close);
  }

  /** The network as one process sees it. */
  public Network attach(SimProcess process, InetSocketAddress address) {
    return new Network() {
      @Override
      public void listen(Acceptor acceptor) {
        listeners.put(address, new Listener(process, acceptor));
      }

      @Override
      public Connection connect(Loop loop, InetSocketAddress to, Receiver receiver) {
        End caller = new End(process, loop, new Direction(address, to));
        caller.receiver = receiver;
        simulator.at(simulator.nowNanos() + latency(), () -> answer(caller));
        return caller;
      }
    };
  }

  private void answer(End caller) {
    Direction back = new Direction(caller.direction.to, caller.direction.from);
    Listener listener = listeners.get(back.from);
    if (blocked.contains(caller.direction) || blocked.contains(back)) {
      simulator.after(CONNECT_TIMEOUT, () -> caller.end("the connection timed out"));
    } else if (listener == null || listener.process.isDead()) {
      caller.end("the connection was refused");
    } else if (!caller.closed) {
      List<? extends Loop> loops = listener.process.loops();
      End callee =
          new End(listener.process, loops.get(simulator.random().nextInt(loops.size())), back);
      caller.other = callee;
      callee.other = caller;
      callee.loop.execute(
          () -> {
            callee.receiver = listener.acceptor.accept(callee.loop, callee);
            callee.receiver.onOpen();
          });
      caller.deliver(() -> caller.receiver.onOpen());
    }
  }

  private long latency() {
    return simulator.random().nextLong(50_000, 1_500_000);
  }

  /** One end of a connection. */
  private final class End implements Network.Connection {
    private final SimProcess process;
    private final Loop loop;
    private final Direction direction;
    private Network.Receiver receiver;
    private End other;
    private long lastArrivalNanos;
    private boolean sentFirst;
    private boolean lostFirst;
    private boolean closed;

    End(SimProcess process, Loop loop, Direction direction) {
      this.process = process;
      this.loop = loop;
      this.direction = direction;
      ends.add(this);
    }

    @Override
    public void send(byte[] bytes, int length) {
      boolean first = !sentFirst;
      sentFirst = true;
      if (closed || lostFirst) {
        return;
      }
      if (blocked.contains(direction) || (!first && simulator.chance(faults.loss))) {
        lostFirst = first;
        return;
      }
      byte[] packet = Arrays.copyOf(bytes, length);
      bytesSent += length;
      simulator.record(Arrays.hashCode(packet));
      carry(packet, !first && simulator.chance(faults.stragglers));
      if (!first && simulator.chance(faults.duplication)) {
        carry(packet.clone(), true);
      }
      if (simulator.chance(faults.resets)) {
        close();
      }
    }

    private void carry(byte[] packet, boolean late) {
      lastArrivalNanos = Math.max(lastArrivalNanos, simulator.nowNanos() + latency());
      long delay = late ? simulator.random().nextLong(1L << simulator.random().nextInt(20, 33)) : 0;
      simulator.at(lastArrivalNanos + delay, () -> arrive(packet));
    }

    private void arrive(byte[] packet) {
      Listener successor = listeners.get(direction.to);
      if (!other.process.isDead()) {
        other.deliver(() -> other.receiver.onPacket(packet));
      } else if (successor != null && !successor.process.isDead()) {
        end("the connection was reset");
      }
    }

    private void deliver(Runnable call) {
      loop.execute(
          () -> {
            if (!closed) {
              call.run();
            }
          });
    }

    @Override
    public boolean isCongested() {
      return false;
    }

    @Override
    public void close() {
      if (!closed && other != null && !blocked.contains(direction)) {
        long after = Math.max(lastArrivalNanos, simulator.nowNanos() + latency());
        simulator.at(after, () -> other.deliver(() -> other.end("the connection was closed")));
      }
      end("the connection was closed");
    }

    private void end(String reason) {
      if (!closed) {
        closed = true;
        ends.remove(this);
        loop.execute(() -> receiver.onClose(reason));
      }
    }
  }
}
