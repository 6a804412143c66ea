package io.colonnade.benchmarks.client;

import com.datastax.oss.driver.api.core.MappedAsyncPagingIterable;
import com.datastax.oss.driver.api.mapper.annotations.Dao;
import com.datastax.oss.driver.api.mapper.annotations.DaoFactory;
import com.datastax.oss.driver.api.mapper.annotations.DaoKeyspace;
import com.datastax.oss.driver.api.mapper.annotations.Insert;
import com.datastax.oss.driver.api.mapper.annotations.Mapper;
import com.datastax.oss.driver.api.mapper.annotations.Select;
import java.util.Optional;
import java.util.concurrent.CompletionStage;

/** What the Apache mapper's annotation processor generates its code from. */
@Mapper
public interface ApacheMapper {
  @DaoFactory
  Queries queries(@DaoKeyspace String keyspace);

  /** The three mapped operations. */
  @Dao
  interface Queries {
    @Insert
    CompletionStage<Void> save(Person person);

    @Select
    CompletionStage<Optional<Person>> find(String id);

    @Select
    CompletionStage<MappedAsyncPagingIterable<Event>> slice(String stream);
  }
}
