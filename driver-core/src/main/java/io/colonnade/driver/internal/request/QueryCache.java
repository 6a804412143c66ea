package io.colonnade.driver.internal.request;

import java.util.ArrayDeque;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The handles of recently used statements. A hit takes no lock and makes no garbage. Thread-safe.
 */
final class QueryCache {
  private final Map<String, CqlQuery> byText = new ConcurrentHashMap<>();
  private final Queue<CqlQuery> byAge = new ArrayDeque<>();
  private final int capacity;
  private final Runner runner;

  QueryCache(int capacity, Runner runner) {
    this.capacity = capacity;
    this.runner = runner;
  }

  CqlQuery get(String cql) {
    CqlQuery query = byText.get(cql);
    if (query == null) {
      return add(new CqlQuery(cql, runner));
    }
    query.markUsed();
    return query;
  }

  /**
   * Evicts by second chance: the oldest goes, unless it has been used since it was last looked at.
   */
  private synchronized CqlQuery add(CqlQuery query) {
    CqlQuery raced = byText.putIfAbsent(query.cql(), query);
    if (raced != null) {
      return raced;
    }
    for (int chances = capacity; byAge.size() >= capacity; chances--) {
      CqlQuery oldest = byAge.remove();
      if (chances > 0 && oldest.takeUsedMark()) {
        byAge.add(oldest);
      } else {
        byText.remove(oldest.cql());
      }
    }
    byAge.add(query);
    return query;
  }
}
