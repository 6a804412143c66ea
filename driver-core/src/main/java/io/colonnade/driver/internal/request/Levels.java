package io.colonnade.driver.internal.request;

import io.colonnade.driver.ConsistencyLevel;
import io.colonnade.driver.InvalidQueryException;
import io.colonnade.driver.NodeInfo;
import io.colonnade.driver.Ring;
import java.util.Set;

/** Compares the consistency levels of writes that are to go in one batch. */
final class Levels {
  private Levels() {}

  /**
   * The level among these that is at least as strong as each of the others.
   *
   * @throws InvalidQueryException if there is none
   */
  static ConsistencyLevel strongest(Set<ConsistencyLevel> levels, Ring ring) {
    if (levels.size() == 1) {
      return levels.iterator().next();
    }
    boolean oneDataCenter = ring.nodes().stream().map(NodeInfo::dataCenter).distinct().count() == 1;
    for (ConsistencyLevel candidate : levels) {
      if (levels.stream().allMatch(other -> covers(candidate, other, oneDataCenter))) {
        return candidate;
      }
    }
    throw new InvalidQueryException(
        "The batch and its statements ask for "
            + levels
            + ", and none of those is as strong as all the others. Give them one level.");
  }

  /**
   * Whether a write at one level reaches all that a write at the other must, whatever the
   * replication.
   */
  private static boolean covers(
      ConsistencyLevel level, ConsistencyLevel other, boolean oneDataCenter) {
    if (level == other || other == ConsistencyLevel.ANY) {
      return true;
    }
    boolean global = level == ConsistencyLevel.ALL || level == ConsistencyLevel.EACH_QUORUM;
    return switch (other) {
      case ONE -> level != ConsistencyLevel.ANY;
      case LOCAL_ONE ->
          global
              || level == ConsistencyLevel.LOCAL_QUORUM
              || (oneDataCenter && level != ConsistencyLevel.ANY);
      case LOCAL_QUORUM -> global || (oneDataCenter && level == ConsistencyLevel.QUORUM);
      case QUORUM -> global;
      case TWO -> level == ConsistencyLevel.ALL || level == ConsistencyLevel.THREE;
      case THREE, EACH_QUORUM -> level == ConsistencyLevel.ALL;
      default -> false;
    };
  }
}
