package io.colonnade.examples.paging;

import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.examples.Output;
import org.junit.jupiter.api.Test;

class PagingExampleTest {
  @Test
  void readsEveryPostOnceAndKnowsTheLastPage() {
    assertThat(Output.linesOf(PagingExample::run))
        .containsExactly(
            "Saved 1000 posts.",
            "The latest is by Bob.",
            "Posts 1000 to 751, and more.",
            "Posts 750 to 501, and more.",
            "Posts 500 to 251, and more.",
            "Posts 250 to 1, the last page.",
            "Bob wrote 250 of them.");
  }
}
