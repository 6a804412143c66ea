package io.colonnade.spring;

import io.colonnade.mapper.Mapper;

/** A bean that changes the mapper's builder, after the properties have been applied. */
@FunctionalInterface
public interface MapperCustomizer {
  /** Sets what no property does. */
  void customize(Mapper.Builder builder);
}
