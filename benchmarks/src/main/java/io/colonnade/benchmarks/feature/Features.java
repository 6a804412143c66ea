package io.colonnade.benchmarks.feature;

import io.colonnade.benchmarks.client.Client;
import io.colonnade.benchmarks.load.Load;
import io.colonnade.benchmarks.load.Operation;
import io.colonnade.driver.Session;
import io.colonnade.mapper.Mapper;

/** Makes the operation of each variant, after storing the data that it reads. */
public final class Features {
  private final Documents documents;
  private final Slices slices;
  private final Bulk bulk;
  private final Changes changes;

  /** The table of people must be filled, with this many. */
  public Features(Session session, Load load, long people) {
    Mapper mapper = Mapper.builder(session).keyspace(Client.KEYSPACE).extendSchema().build();
    documents = new Documents(session, mapper, load);
    slices = new Slices(session, mapper, load);
    bulk = new Bulk(session, mapper, load, people);
    changes = new Changes(session, mapper, people);
  }

  public Operation define(Variant variant) {
    return switch (variant.feature()) {
      case JOINED -> documents.joined(variant);
      case DYNAMIC_COLUMNS -> documents.dynamicColumns(variant);
      case JSON -> documents.json(variant);
      case FIND_ALL -> bulk.findAll(variant);
      case SAVE_ALL -> bulk.saveAll(variant);
      case SCAN -> bulk.scan(variant);
      case REVERSED_SLICE -> slices.reversed(variant);
      case TOMBSTONES -> slices.tombstones(variant);
      case MODIFY -> changes.modify(variant);
      case COUNTER -> changes.counter(variant);
      case OBJECT -> bulk.object(variant);
    };
  }

  /** Each variant's data is about 20,000 lines, columns or KiB in all. */
  static int keysFor(int size) {
    return Math.max(2, 20_000 / size);
  }
}
