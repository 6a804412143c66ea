package io.colonnade.cli.value;

import io.colonnade.driver.Row;
import io.colonnade.driver.internal.lane.RowLayout;
import io.colonnade.driver.internal.lane.RowPage;
import io.colonnade.protocol.types.CqlType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A row as the bytes that the server sent. */
public record Cells(RowLayout layout, byte[] @Nullable [] values) {
  public static Cells of(Row row) {
    RowPage.Position position = (RowPage.Position) row;
    RowPage page = position.page();
    byte[] @Nullable [] values = new byte[page.layout().size()][];
    Arrays.setAll(values, column -> page.copy(position.index(), column));
    return new Cells(page.layout(), values);
  }

  public static List<String> names(RowLayout layout) {
    return IntStream.range(0, layout.size()).mapToObj(layout::name).toList();
  }

  public static List<CqlType> types(RowLayout layout) {
    return IntStream.range(0, layout.size()).mapToObj(layout::type).toList();
  }
}
