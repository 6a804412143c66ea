package io.colonnade.it.columns;

import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.driver.Page;
import io.colonnade.driver.columns.Slice;
import java.util.ArrayList;
import java.util.List;

final class Slices {
  private Slices() {}

  /** Checks that a slice's list, stream, pages and count agree, and returns its items. */
  static <T> List<T> readEveryWay(Slice<?, T> slice) {
    List<T> items = slice.list();
    assertThat(slice.stream()).as("stream").containsExactlyElementsOf(items);
    assertThat(slice.count()).as("count").isEqualTo(items.size());

    Page<T> page = slice.page(2, null);
    List<T> paged = new ArrayList<>(page.items());
    while (page.hasNext()) {
      page = slice.page(2, page.next().orElseThrow());
      assertThat(page.items()).hasSizeBetween(1, 2);
      paged.addAll(page.items());
    }
    assertThat(paged).as("pages").containsExactlyElementsOf(items);
    return items;
  }
}
