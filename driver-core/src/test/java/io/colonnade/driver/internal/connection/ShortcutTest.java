package io.colonnade.driver.internal.connection;

import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.message.Request;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ShortcutTest {
  private static final int TEXT_BYTES = 30_000;

  private final Call call = new Call(new Request.Prepare("x".repeat(TEXT_BYTES), null));
  private ServerSocketChannel deaf;
  private SocketChannel socket;
  private Shortcut shortcut;
  private int wakes;

  @BeforeEach
  void connect() throws IOException {
    deaf =
        ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    socket = SocketChannel.open(deaf.getLocalAddress());
    socket.configureBlocking(false);
    shortcut = new Shortcut(socket, ProtocolVersion.V4, false, () -> wakes++);
  }

  @AfterEach
  void disconnect() throws IOException {
    socket.close();
    deaf.close();
  }

  @Test
  void itTakesOneExchangeEachTimeItIsOpened() {
    assertThat(shortcut.send(call)).isFalse();
    shortcut.open(0);
    assertThat(shortcut.send(call)).isTrue();
    assertThat(shortcut.send(call)).isFalse();
    assertThat(shortcut.close().exchange()).isSameAs(call);

    shortcut.open(0);
    assertThat(shortcut.close()).isNull();
    assertThat(shortcut.send(call)).isFalse();
  }

  @Test
  void theLoopIsWokenExactlyWhenTheSocketLeavesBytesUnwritten() {
    for (int i = 0; i < 10_000 && wakes == 0; i++) {
      shortcut.open(0);
      shortcut.send(call);
      assertThat(shortcut.close().unwritten().isReadable()).isEqualTo(wakes == 1);
    }
    assertThat(wakes).isOne();
  }

  @Test
  void aFailedWriteIsLeftWholeToTheLoop() throws IOException {
    socket.close();
    shortcut.open(0);

    assertThat(shortcut.send(call)).isTrue();

    assertThat(wakes).isOne();
    assertThat(shortcut.close().unwritten().readableBytes()).isGreaterThan(TEXT_BYTES);
  }

  @Test
  void anInterruptedCallerDoesNotCloseTheSocket() {
    shortcut.open(0);
    Thread.currentThread().interrupt();

    shortcut.send(call);

    assertThat(Thread.interrupted()).isTrue();
    assertThat(socket.isOpen()).isTrue();
  }
}
