package io.colonnade.node.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.colonnade.node.sim.CellHistory.Write;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CellHistoryTest {
  private final CellHistory cell = new CellHistory("cell");
  private final Write first = new Write(1, 10L);
  private final Write second = new Write(2, 20L);
  private final Write deletion = new Write(2, null);

  @BeforeEach
  void sendTwoWrites() {
    cell.sent(first);
    cell.sent(second);
  }

  @Test
  void aWriteInFlightMayBeSeenOrNot() {
    Write early = cell.floor();

    assertThat(cell.read(early, 20L)).isEqualTo(second);
    assertThat(cell.read(early, 10L)).isEqualTo(first);
    assertThat(cell.read(early, null).value()).isNull();
  }

  @Test
  void rejectsALostWrite() {
    cell.raiseFloor(second);

    assertRejected(10L);
    assertRejected(null);
  }

  @Test
  void rejectsAReadThatGoesBackwards() {
    cell.read(cell.floor(), 20L);

    assertRejected(10L);
  }

  @Test
  void rejectsAnUndoneDeleteWhichAlsoWinsATie() {
    cell.sent(deletion);
    cell.raiseFloor(deletion);

    assertRejected(10L);
    assertRejected(20L);
  }

  @Test
  void rejectsWhatWasNeverWrittenOrWasRefused() {
    assertRejected(30L);
    cell.refused(first);
    assertRejected(10L);
    cell.readWeakly(20L);
    assertThatThrownBy(() -> cell.refused(second)).isInstanceOf(AssertionError.class);
  }

  private void assertRejected(Long value) {
    assertThatThrownBy(() -> cell.read(cell.floor(), value)).isInstanceOf(AssertionError.class);
  }
}
