package io.colonnade.node.internal.coordinator;

import static io.colonnade.protocol.Consistency.ONE;
import static io.colonnade.protocol.Consistency.QUORUM;
import static io.colonnade.protocol.Consistency.SERIAL;
import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.node.internal.data.Tables;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.node.internal.schema.TableChange;
import io.colonnade.node.linear.History;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.ErrorCode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Clients of every node fight over one key. */
class LinearizabilityTest {
  private static final int SEEDS = Integer.getInteger("colonnade.seeds", 40);

  @ParameterizedTest
  @CsvSource({"3, 3", "5, 5", "3, 1"})
  void conditionalWritesAreLinearizableWhileMessagesAreLostAndNodesLosePower(
      int nodes, int factor) {
    int applied = 0;
    for (long seed = 0; seed < SEEDS; seed++) {
      Fight fight = new Fight(seed, nodes, factor);
      for (int i = 0; i < 20; i++) {
        fight.harm();
        fight.rig.simulator.runFor(Duration.ofMillis(100));
      }
      try {
        fight.history.check();
      } catch (AssertionError e) {
        throw new AssertionError("Seed " + seed, e);
      }
      applied += fight.clients.stream().mapToInt(client -> client.applied).sum();
    }
    assertThat(applied).isGreaterThan(10 * SEEDS);
  }

  @Test
  void withNoFaultsNobodyStarvesAndNoOutcomeIsUnknown() {
    Fight fight = new Fight(1, 3, 3);
    fight.rig.simulator.runFor(Duration.ofSeconds(30));

    fight.history.check();
    assertThat(fight.errors).isEmpty();
    assertThat(fight.clients).allSatisfy(client -> assertThat(client.applied).isGreaterThan(10));
  }

  private static final class Fight {
    final History<Integer> history = new History<>(null);
    final List<Client> clients = new ArrayList<>();
    final List<CqlException> errors = new ArrayList<>();
    final Rig rig;
    final Table table;
    final SplittableRandom random;
    int lastValue;

    Fight(long seed, int nodes, int factor) {
      rig = new Rig(seed, new CoordinatorSettings(Duration.ofSeconds(2), 0, false), nodes, factor);
      table = rig.create(Tables.PLAIN);
      random = rig.simulator.random();
      for (int i = 0; i < 2 * nodes; i++) {
        clients.add(new Client(rig.node(i % nodes)));
        clients.get(i).next();
      }
    }

    void harm() {
      RigNode node = rig.node(random.nextInt(rig.nodes.size()));
      double loss = random.nextInt(3) * 0.04;
      rig.lost = message -> rig.simulator.chance(loss);
      switch (random.nextInt(6)) {
        case 0 -> node.down = true;
        case 1 -> rig.alter(new TableChange.Fence(table.storageId()));
        case 2 ->
            node.process.setClock(
                Duration.ofSeconds(random.nextInt(-30, 30)), Duration.ofMillis(50));
        case 3 -> {
          node.restart();
          clients.stream().filter(client -> client.node == node).forEach(Client::next);
        }
        default -> rig.nodes.forEach(each -> each.down = false);
      }
    }

    final class Client {
      final RigNode node;
      Integer seen;
      int applied;

      Client(RigNode node) {
        this.node = node;
      }

      /** Waits on the node's loop, so that a restart also ends the wait. */
      void next() {
        node.loop()
            .schedule(random.nextLong(3_000_000), random.nextInt(4) == 0 ? this::read : this::swap);
      }

      void read() {
        var call = history.beginRead();
        node.coordinator()
            .read(
                table,
                RigNode.whole(1),
                SERIAL,
                Callback.of(
                    result -> saw(call, RigNode.valueOf(table, result)), e -> failed(call, e)));
      }

      void swap() {
        int value = ++lastValue;
        var call = history.beginSwap(seen, value);
        node.swap(
            table,
            1,
            seen,
            value,
            random.nextBoolean() ? QUORUM : ONE,
            Callback.of(
                outcome -> {
                  if (outcome.applied()) {
                    call.applied();
                    seen = value;
                    applied++;
                    next();
                  } else {
                    saw(call, RigNode.valueOf(table, outcome.current()));
                  }
                },
                error -> failed(call, error)));
      }

      void saw(History<Integer>.Call call, Integer value) {
        call.saw(value);
        seen = value;
        next();
      }

      void failed(History<Integer>.Call call, CqlException error) {
        errors.add(error);
        if (error.code() == ErrorCode.UNAVAILABLE
            || error.code() == ErrorCode.OVERLOADED
            || error.getMessage().contains("It was not applied")) {
          call.refused();
        }
        node.loop().schedule(Duration.ofMillis(20), this::next);
      }
    }
  }
}
