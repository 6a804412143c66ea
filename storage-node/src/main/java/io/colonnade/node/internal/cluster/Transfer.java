package io.colonnade.node.internal.cluster;

import io.colonnade.node.internal.data.TokenRange;
import java.util.List;

/**
 * A range of a keyspace that a node must fetch before a move can end.
 *
 * @param sources the current replicas, less the fetching node and any that were given up as dead
 */
public record Transfer(String keyspace, TokenRange range, List<Member> sources) {}
