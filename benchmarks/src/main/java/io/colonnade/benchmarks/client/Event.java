package io.colonnade.benchmarks.client;

import com.datastax.oss.driver.api.mapper.annotations.ClusteringColumn;
import com.datastax.oss.driver.api.mapper.annotations.Entity;
import com.datastax.oss.driver.api.mapper.annotations.PartitionKey;
import io.colonnade.mapper.Key;
import io.colonnade.mapper.SuperColumnFamily;
import io.colonnade.mapper.SuperColumnName;

/** One row of a slice, annotated for both mappers. */
@Entity
@SuperColumnFamily("event")
public record Event(
    @Key String stream, @SuperColumnName int seq, String name, long amount, double weight) {
  // On a record component, the Apache processor would see its annotation twice, and warn.
  @PartitionKey
  @Override
  public String stream() {
    return stream;
  }

  @ClusteringColumn
  @Override
  public int seq() {
    return seq;
  }
}
