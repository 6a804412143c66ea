package io.colonnade.examples.paging;

import io.colonnade.driver.Page;
import io.colonnade.driver.PageSize;
import io.colonnade.driver.Replication;
import io.colonnade.driver.Session;
import io.colonnade.mapper.ColumnFamily;
import io.colonnade.mapper.Key;
import io.colonnade.mapper.Mapper;
import io.colonnade.mapper.Repository;
import io.colonnade.mapper.Slice;
import io.colonnade.mapper.SuperColumnFamily;
import io.colonnade.mapper.SuperColumnName;
import io.colonnade.node.LocalCluster;
import java.io.PrintStream;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Loads a forum thread, reads it without blocking, and hands it out a page at a time. */
public final class PagingExample {
  private static final int POSTS = 1_000;

  @SuperColumnFamily
  record Post(@Key String thread, @SuperColumnName int number, String author, String text) {}

  @ColumnFamily
  record Author(@Key String id, String name) {}

  private PagingExample() {}

  public static void main(String[] args) {
    run(System.out);
  }

  static void run(PrintStream out) {
    try (LocalCluster cluster = LocalCluster.start(1);
        Session session = Session.connect(cluster.contactPoint())) {
      Mapper mapper =
          Mapper.builder(session).keyspace("forum").createSchema(Replication.factor(1)).build();
      Repository<Post> posts = mapper.repository(Post.class);
      Repository<Author> authors = mapper.repository(Author.class);
      load(posts, authors, out);
      readAsync(posts, authors, out);
      page(posts, out);
      stream(posts, out);
    }
  }

  private static void load(Repository<Post> posts, Repository<Author> authors, PrintStream out) {
    CompletableFuture.allOf(
            authors.saveAsync(new Author("ann", "Ann")),
            authors.saveAsync(new Author("bob", "Bob")))
        .join();
    // saveAll takes from the stream only as fast as the cluster answers, so it may be of any
    // length.
    Stream<Post> all =
        IntStream.rangeClosed(1, POSTS)
            .mapToObj(n -> new Post("radios", n, n % 4 == 0 ? "bob" : "ann", "Post " + n));
    out.printf("Saved %d posts.%n", posts.saveAll(all).orThrow().succeeded());
  }

  private static void readAsync(
      Repository<Post> posts, Repository<Author> authors, PrintStream out) {
    // Callbacks run on an event loop, so they chain async calls and never wait.
    CompletableFuture<String> latestAuthor =
        posts
            .slice("radios")
            .reversed()
            .firstAsync()
            .thenCompose(latest -> authors.findAsync(latest.orElseThrow().author()))
            .thenApply(author -> author.orElseThrow().name());
    out.printf("The latest is by %s.%n", latestAuthor.join());
  }

  private static void page(Repository<Post> posts, PrintStream out) {
    Slice<Post> newestFirst = posts.slice("radios").reversed();
    // A cursor is URL-safe text, so a web service can hand it to its client and keep no state.
    String cursor = null;
    do {
      Page<Post> page = newestFirst.page(250, cursor);
      List<Post> items = page.items();
      out.printf(
          "  Posts %d to %d, %s.%n",
          items.get(0).number(),
          items.get(items.size() - 1).number(),
          page.hasNext() ? "and more" : "the last page");
      cursor = page.next().orElse(null);
    } while (cursor != null);
  }

  private static void stream(Repository<Post> posts, PrintStream out) {
    // A stream holds one page at a time.
    long byBob =
        posts.with(PageSize.of(100)).slice("radios").stream()
            .filter(post -> post.author().equals("bob"))
            .count();
    out.printf("Bob wrote %d of them.%n", byBob);
  }
}
