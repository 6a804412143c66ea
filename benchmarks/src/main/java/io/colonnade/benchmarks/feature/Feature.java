package io.colonnade.benchmarks.feature;

import static io.colonnade.benchmarks.feature.Variant.Api.COLUMNS;
import static io.colonnade.benchmarks.feature.Variant.Api.CQL;
import static io.colonnade.benchmarks.feature.Variant.Api.DAO;
import static io.colonnade.benchmarks.feature.Variant.Api.MAPPER;
import static io.colonnade.benchmarks.feature.Variant.Api.STORE;
import static io.colonnade.benchmarks.feature.Variant.Form.ASYNC;
import static io.colonnade.benchmarks.feature.Variant.Form.BLOCKING;
import static io.colonnade.benchmarks.feature.Variant.Form.PUBLISHER;

import com.google.common.collect.ImmutableList;
import io.colonnade.benchmarks.feature.Variant.Api;
import io.colonnade.benchmarks.feature.Variant.Form;
import java.util.List;
import java.util.stream.Stream;

/** What is timed, with the interfaces that have it and its sizes. */
public enum Feature {
  JOINED(List.of(CQL, COLUMNS, MAPPER, DAO), 1, 100, 10_000),
  DYNAMIC_COLUMNS(List.of(CQL, COLUMNS, MAPPER, DAO), 10, 1000),
  JSON(List.of(MAPPER, DAO), 10, 1000),
  FIND_ALL(List.of(COLUMNS, MAPPER), 10, 10_000),
  SAVE_ALL(List.of(CQL, MAPPER), 10, 10_000),
  SCAN(List.of(CQL, MAPPER), 10, 100_000),
  REVERSED_SLICE(List.of(CQL, COLUMNS, MAPPER, DAO), 10, 1000),
  TOMBSTONES(List.of(CQL, COLUMNS, MAPPER, DAO), 10, 1000),
  MODIFY(List.of(MAPPER, DAO), 1, 16),
  COUNTER(List.of(CQL, MAPPER), 1, 32),
  OBJECT(List.of(STORE), 4, 1024, 102_400);

  private final ImmutableList<Api> apis;
  private final ImmutableList<Integer> sizes;

  Feature(List<Api> apis, Integer... sizes) {
    this.apis = ImmutableList.copyOf(apis);
    this.sizes = ImmutableList.copyOf(sizes);
  }

  Stream<Variant> variants() {
    return apis.stream()
        .flatMap(
            api ->
                forms(api)
                    .flatMap(form -> sizes.stream().map(n -> new Variant(this, api, form, n))));
  }

  private Stream<Form> forms(Api api) {
    if (this == OBJECT || (this == SAVE_ALL && api == CQL)) {
      return Stream.of(BLOCKING);
    }
    boolean onlyReadsRows = this == SCAN || this == REVERSED_SLICE || this == TOMBSTONES;
    return api == CQL && onlyReadsRows
        ? Stream.of(ASYNC, BLOCKING, PUBLISHER)
        : Stream.of(ASYNC, BLOCKING);
  }
}
