package io.colonnade.node.internal.transport;

import io.colonnade.node.internal.cql.statement.ClientState;
import io.colonnade.node.internal.cql.statement.Reply;
import io.colonnade.node.internal.cql.system.TracedReply;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.ErrorCode;
import io.colonnade.protocol.frame.ByteBudget;
import io.colonnade.protocol.frame.Frames;
import io.colonnade.protocol.message.Columns;
import io.colonnade.protocol.message.Request;
import io.colonnade.protocol.message.ResponseExtras;
import io.colonnade.protocol.message.Result;
import io.colonnade.protocol.message.Rows;
import io.netty.channel.Channel;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One connection's statements, from their arrival to their answers. Confined to its event loop.
 *
 * <p>A client that sends faster than it is served is slowed first: statements wait their turn, and
 * the socket is not read while any waits. It is told Overloaded only when memory runs out.
 */
final class Calls {
  private static final Logger log = LoggerFactory.getLogger(Calls.class);

  /** About what a running statement holds besides its bytes. */
  private static final int OVERHEAD_BYTES = 1024;

  private static final byte[] CONSUMED = {};

  private final ServerContext server;
  private final Channel channel;
  private final Outbox outbox;
  private final ClientState client;
  private final Queue<Call> waiting = new ArrayDeque<>();
  private int running;
  private long heldBytes;
  private boolean advancing;
  private boolean draining;

  Calls(ServerContext server, Channel channel, Outbox outbox, ClientState client) {
    this.server = server;
    this.channel = channel;
    this.outbox = outbox;
    this.client = client;
  }

  /** Takes a statement, and with it the memory reserved for its body. */
  void submit(int flags, int stream, int opcode, byte[] body, long arrivedNanos) {
    // One read of compressed input can hold a million statements, all past any pause in reading.
    boolean flooding =
        waiting.size() > server.limits().running()
            && heldBytes > 2 * server.limits().connectionBytes();
    if (draining || flooding || !server.memory().tryReserve(OVERHEAD_BYTES)) {
      server.memory().release(body.length);
      outbox.fail(stream, draining ? stopping() : ByteBudget.exhausted());
      return;
    }
    Call call = new Call(flags, stream, opcode, body, arrivedNanos);
    heldBytes += call.bytes;
    waiting.add(call);
    advance();
  }

  /** Starts the statements that may start, and reads on only if there is room for more. */
  void advance() {
    if (advancing) {
      return;
    }
    advancing = true;
    try {
      while (!waiting.isEmpty() && running < server.limits().running() && channel.isWritable()) {
        running++;
        waiting.remove().start();
      }
    } finally {
      advancing = false;
    }
    boolean hasRoom = waiting.isEmpty() && heldBytes < server.limits().connectionBytes();
    boolean read = hasRoom && channel.isWritable();
    if (read != channel.config().isAutoRead()) {
      channel.config().setAutoRead(read);
    }
    if (draining && heldBytes == 0) {
      outbox.closeAfterFlush();
    }
  }

  /** Refuses new statements, and closes the connection once those taken are answered. */
  void drain() {
    draining = true;
    advance();
  }

  /** Forgets the statements that have not started, since no one is left to answer. */
  void abandon() {
    waiting.forEach(Call::release);
    waiting.clear();
  }

  /** Of all errors, this is the one after which every driver tries another node, even a write. */
  private static CqlException stopping() {
    return new CqlException(ErrorCode.IS_BOOTSTRAPPING, "This node is stopping. Try another.");
  }

  /**
   * Whether a page has to be dropped because the client leaves earlier ones unread. The result of a
   * conditional write is always kept, as Overloaded would say that it was not applied.
   */
  private boolean mustShed(Rows rows) {
    if (rows.length() <= ClientMemory.SMALL_BYTES || channel.isWritable()) {
      return false;
    }
    Columns columns = rows.columns();
    boolean conditional = columns != null && columns.specs().get(0).name().equals("[applied]");
    boolean full =
        outbox.countBacklog() > server.limits().memoryBytes() / 2
            || !server.memory().hasRoomFor(rows.length());
    return full && !conditional;
  }

  private final class Call implements Reply {
    private final int flags;
    private final int stream;
    private final int opcode;
    private final int bytes;
    private final long arrivedNanos;
    private byte[] body;
    private ResponseExtras extras = ResponseExtras.NONE;
    private boolean answered;

    Call(int flags, int stream, int opcode, byte[] body, long arrivedNanos) {
      this.flags = flags;
      this.stream = stream;
      this.opcode = opcode;
      this.body = body;
      this.bytes = body.length + OVERHEAD_BYTES;
      this.arrivedNanos = arrivedNanos;
    }

    void start() {
      try {
        Request request = Request.read(outbox.version(), flags, opcode, body);
        body = CONSUMED;
        server
            .statements()
            .process(request, client, (flags & Frames.FLAG_TRACING) == 0 ? this : traced(request));
      } catch (CqlException refused) {
        onFailure(refused);
      } catch (RuntimeException | StackOverflowError bug) {
        log.error("A request from {} failed unexpectedly", channel.remoteAddress(), bug);
        onFailure(CqlException.from(bug));
      }
    }

    private Reply traced(Request request) {
      TracedReply reply = server.tracer().begin(request, client, this);
      extras = new ResponseExtras(reply.id(), List.of());
      return reply;
    }

    @Override
    public void warn(String warning) {
      extras = extras.withWarning(warning);
    }

    @Override
    public void onSuccess(Result result) {
      if (result instanceof Rows rows && mustShed(rows)) {
        onFailure(CqlException.overloaded("This connection has too many responses left unread"));
      } else if (finish()) {
        outbox.send(stream, result, extras);
        advance();
      }
    }

    @Override
    public void onFailure(CqlException error) {
      if (finish()) {
        outbox.fail(stream, error);
        advance();
      }
    }

    /** A second answer could reach the stream's next request, so only the first counts. */
    private boolean finish() {
      if (answered) {
        return false;
      }
      answered = true;
      running--;
      release();
      server.stats().recordStatement(server.clock().nanoTime() - arrivedNanos);
      return true;
    }

    void release() {
      heldBytes -= bytes;
      server.memory().release(bytes);
    }
  }
}
