package io.colonnade.mapper.internal.repository;

import io.colonnade.driver.Session;
import io.colonnade.mapper.internal.model.Conversions;
import io.colonnade.mapper.internal.schema.Schemas;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What a mapper's builder was given.
 *
 * @param keyspace that of classes which name none
 * @param retryDeadline how long a versioned write goes on after conflicts, or without an answer
 */
public record MapperSettings(
    Session session,
    @Nullable String keyspace,
    Conversions conversions,
    Schemas schemas,
    Duration retryDeadline) {}
