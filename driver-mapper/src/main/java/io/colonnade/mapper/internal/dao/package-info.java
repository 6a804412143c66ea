/**
 * Implements users' DAO interfaces, and checks each method when it does. It uses {@code repository}
 * and what that uses.
 */
@NullMarked
package io.colonnade.mapper.internal.dao;

import org.jspecify.annotations.NullMarked;
