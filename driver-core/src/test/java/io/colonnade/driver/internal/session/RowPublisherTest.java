package io.colonnade.driver.internal.session;

import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.colonnade.driver.ColonnadeException;
import io.colonnade.driver.ConsistencyLevel;
import io.colonnade.driver.NodeInfo;
import io.colonnade.driver.Row;
import io.colonnade.driver.internal.codec.Codecs;
import io.colonnade.driver.internal.codec.ValueBuffer;
import io.colonnade.driver.internal.lane.RowPage;
import io.colonnade.driver.internal.result.Layout;
import io.colonnade.driver.internal.result.ResultPage;
import io.colonnade.driver.internal.result.Served;
import io.colonnade.protocol.message.ColumnSpec;
import io.colonnade.protocol.message.Columns;
import io.colonnade.protocol.message.ResponseExtras;
import io.colonnade.protocol.message.Rows;
import io.colonnade.protocol.types.NativeType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.InetSocketAddress;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.reactivestreams.tck.TestEnvironment;
import org.reactivestreams.tck.flow.FlowPublisherVerification;
import org.testng.SkipException;

/**
 * Runs the Reactive Streams TCK, which is written for TestNG, over pages that arrive on other
 * threads.
 */
class RowPublisherTest {
  private static final long PATIENCE_MILLIS = 20_000;
  private static final long SILENCE_MILLIS = 40;
  private static final int PAGE_ROWS = 3;
  private static final Layout LAYOUT =
      new Layout(
          new Columns(List.of(new ColumnSpec("k", "t", "n", NativeType.BIGINT))), Codecs.BUILT_IN);
  private static final Served SERVED =
      new Served(
          new NodeInfo(new UUID(0, 0), new InetSocketAddress(0), "", "", ""),
          ConsistencyLevel.ONE,
          1,
          ResponseExtras.NONE);

  /** Every other page is empty. */
  private static RowPage page(long from, long total, boolean empty) {
    int count = empty ? 0 : (int) Math.min(PAGE_ROWS, total - from);
    ValueBuffer cells = new ValueBuffer(64);
    LongStream.range(from, from + count).forEach(cells::addLong);
    Rows rows = new Rows(null, 1, null, null, count, cells.array(), 0, cells.size());
    return new ResultPage(
        LAYOUT,
        rows,
        SERVED,
        from + count == total
            ? null
            : () -> CompletableFuture.supplyAsync(() -> page(from + count, total, !empty)));
  }

  public static final class Verification extends FlowPublisherVerification<Row> {
    Verification() {
      super(new TestEnvironment(PATIENCE_MILLIS, SILENCE_MILLIS, SILENCE_MILLIS), 300);
    }

    @Override
    public Flow.Publisher<Row> createFlowPublisher(long elements) {
      return new RowPublisher(() -> CompletableFuture.supplyAsync(() -> page(0, elements, false)));
    }

    @Override
    public Flow.Publisher<Row> createFailedFlowPublisher() {
      return new RowPublisher(
          () -> CompletableFuture.failedFuture(new ColonnadeException("The session is closed.")));
    }
  }

  @TestFactory
  Stream<DynamicTest> passesTheTck() {
    return Stream.of(Verification.class.getMethods())
        .filter(method -> method.isAnnotationPresent(org.testng.annotations.Test.class))
        .filter(method -> !method.getName().startsWith("untested_"))
        .sorted(Comparator.comparing(Method::getName))
        .map(method -> dynamicTest(method.getName(), () -> run(method)));
  }

  private static void run(Method rule) throws Throwable {
    Verification verification = new Verification();
    verification.setUp();
    try {
      rule.invoke(verification);
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof SkipException skipped && rule.getName().startsWith("optional_")) {
        abort(skipped.getMessage());
      }
      throw e.getCause();
    }
  }
}
