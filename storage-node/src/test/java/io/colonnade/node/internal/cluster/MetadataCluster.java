package io.colonnade.node.internal.cluster;

import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.storage.MemoryStore;
import io.colonnade.node.sim.SimNetwork;
import io.colonnade.node.sim.SimProcess;
import io.colonnade.node.sim.Simulator;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Simulated nodes that have the cluster layer and nothing above it. */
final class MetadataCluster {
  final Simulator simulator;
  final SimNetwork network;
  final List<Host> hosts = new ArrayList<>();

  MetadataCluster(long seed, int size) {
    simulator = new Simulator(seed);
    network = new SimNetwork(simulator);
    for (int i = 0; i < size; i++) {
      add().start();
    }
  }

  Host host(int index) {
    return hosts.get(index);
  }

  Host add() {
    Host host = new Host(new InetSocketAddress("127.0.0." + (hosts.size() + 1), 7000));
    host.seeds = hosts.stream().map(other -> other.address).toList();
    hosts.add(host);
    return host;
  }

  void isolate(Host host) {
    for (Host other : hosts) {
      network.block(host.address, other.address);
      network.block(other.address, host.address);
    }
  }

  <T> CompletableFuture<T> await(CompletableFuture<T> future) {
    simulator.await("an answer", future::isDone);
    return future;
  }

  final class Host {
    InetSocketAddress address;
    List<InetSocketAddress> seeds;
    String rack = "rack1";
    UUID replaces;
    MemoryStore store = new MemoryStore();
    SimProcess process;
    ClusterService service;
    boolean ready;

    Host(InetSocketAddress address) {
      this.address = address;
    }

    Host launch() {
      ready = false;
      process = new SimProcess(simulator, 2);
      InetSocketAddress cql = new InetSocketAddress(address.getAddress(), 9042);
      ClusterSettings settings =
          new ClusterSettings(address, cql, "dc", rack, seeds, replaces, Duration.ofSeconds(30));
      service = new ClusterService(process, network.attach(process, address), store, settings);
      service.start(
          (epoch, transfers, done) -> loop().schedule(Duration.ofSeconds(1), done),
          Runnable::run,
          () -> ready = true);
      return this;
    }

    Host start() {
      launch();
      simulator.await(address + " to start", () -> ready || service.ended().isDone());
      if (!ready) {
        process.kill();
        network.hangUp(process);
      }
      return this;
    }

    void kill() {
      process.kill();
      store.crash();
      network.hangUp(process);
    }

    Loop loop() {
      return process.loops().get(0);
    }

    UUID id() {
      return service.selfId();
    }

    ClusterMetadata metadata() {
      return service.metadata();
    }

    boolean sees(Host other) {
      return service.isAlive(metadata().member(other.id()));
    }

    CompletableFuture<Boolean> propose(MetadataChange change) {
      return call(callback -> service.propose(loop(), change, callback));
    }

    CompletableFuture<Boolean> takeOut(Host other, boolean dead) {
      return call(begun -> new Membership(process, service).leave(loop(), other.id(), dead, begun));
    }

    private CompletableFuture<Boolean> call(Consumer<Callback<Boolean>> operation) {
      CompletableFuture<Boolean> outcome = new CompletableFuture<>();
      operation.accept(Callback.of(outcome::complete, outcome::completeExceptionally));
      return outcome;
    }
  }
}
