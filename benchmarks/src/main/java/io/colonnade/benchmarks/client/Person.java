package io.colonnade.benchmarks.client;

import com.datastax.oss.driver.api.mapper.annotations.Entity;
import com.datastax.oss.driver.api.mapper.annotations.PartitionKey;
import io.colonnade.mapper.ColumnFamily;
import io.colonnade.mapper.Key;

/** The seven-column row, annotated for both mappers. */
@Entity
@ColumnFamily("person")
public record Person(
    @Key String id,
    String name,
    String email,
    int age,
    long balance,
    double score,
    boolean active) {
  // On a record component, the Apache processor would see its annotation twice, and warn.
  @PartitionKey
  @Override
  public String id() {
    return id;
  }
}
