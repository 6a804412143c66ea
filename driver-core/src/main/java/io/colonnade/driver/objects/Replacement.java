package io.colonnade.driver.objects;

import io.colonnade.driver.Batch;
import io.colonnade.driver.ColonnadeException;
import io.colonnade.driver.ConsistencyLevel;
import io.colonnade.driver.Session;
import io.colonnade.driver.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The one step at which a put or a delete takes effect: a conditional batch that swaps the manifest
 * and starts the grace period of the version that it replaces.
 */
final class Replacement {
  private final Store store;
  private final String name;
  private final Condition condition;
  private @Nullable Manifest current;

  private Replacement(Store store, String name, Condition condition) {
    this.store = store;
    this.name = name;
    this.condition = condition;
  }

  /** Reads what is to be replaced, and fails before any upload if the condition does not hold. */
  static Replacement begin(Store store, String name, Condition condition) {
    Replacement replacement = new Replacement(store, name, condition);
    replacement.current = replacement.read(store.atQuorum());
    if (!condition.holdsFor(replacement.current)) {
      replacement.current = replacement.read(store.serially());
      replacement.checkCondition();
    }
    return replacement;
  }

  /** Returns the manifest that was replaced, if there was one. */
  @Nullable Manifest commit(Successor successor) {
    Attempts attempts = new Attempts(store);
    try {
      while (true) {
        Manifest replaced = current;
        List<Statement> statements = new ArrayList<>(successor.replacing(store, replaced));
        if (replaced != null && replaced.isChunked()) {
          statements.add(store.manifests().hold(name, replaced.version(), store.graceSeconds()));
        }
        if (!statements.isEmpty() && attempts.applies(asOne(statements))) {
          return replaced;
        }
        current = read(store.serially());
        if (successor.tookEffect(current) && attempts.isInDoubt()) {
          spreadToRequestedLevel();
          return replaced;
        }
        if (attempts.isInDoubt()) {
          ruleOut(attempts, successor, replaced);
        }
        checkCondition();
        if (successor.replacing(store, current).isEmpty()) {
          return null;
        }
      }
    } catch (ColonnadeException e) {
      throw attempts.reported(e);
    }
  }

  /** Another try must not bring back a write that was applied and has been replaced since. */
  private void ruleOut(Attempts attempts, Successor successor, @Nullable Manifest tried) {
    if (!successor.leavesTrace(tried, current)) {
      throw new ColonnadeException(
          "Since then, the object was deleted, or replaced too often to tell what came before.");
    }
    if (current != null && (tried == null || !tried.version().equals(current.version()))) {
      attempts.ruleOut();
    }
  }

  /** A serial read vouches for a quorum only. A read at a stronger level mends the others. */
  private void spreadToRequestedLevel() {
    ConsistencyLevel level = store.options().consistency();
    if (level == ConsistencyLevel.ALL
        || level == ConsistencyLevel.THREE
        || level == ConsistencyLevel.EACH_QUORUM) {
      store.session().execute(store.manifests().selectWithContent(name));
    }
  }

  private void checkCondition() {
    if (!condition.holdsFor(current)) {
      throw new ConditionFailedException(store.name(), condition, current);
    }
  }

  private @Nullable Manifest read(Session view) {
    return view.execute(store.manifests().select(name))
        .first()
        .map(ManifestTable::manifest)
        .orElse(null);
  }

  private static Statement asOne(List<Statement> statements) {
    return statements.size() == 1 ? statements.get(0) : Batch.of(Batch.Kind.UNLOGGED, statements);
  }
}
