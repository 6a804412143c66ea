package io.colonnade.node.internal.cql.select;

import static io.colonnade.protocol.error.CqlException.invalid;

import io.colonnade.node.internal.cql.parse.CqlParser.SelectContext;
import io.colonnade.node.internal.cql.where.Where;
import io.colonnade.node.internal.schema.Column;
import java.util.List;

/** The rules that hold between the clauses of a SELECT. */
final class SelectRules {
  private SelectRules() {}

  static void check(Select plan, SelectContext text) {
    if (text.ALLOW() == null) {
      requireNoFiltering(plan.where);
    }
    List<Column> selected = plan.selection.columnsRead();
    boolean onlyStatics =
        text.star == null
            && selected.stream().anyMatch(Column::isStatic)
            && selected.stream().allMatch(SelectRules::isPerPartition);
    if (onlyStatics && plan.where.restricts(Column.Kind.CLUSTERING)) {
      throw invalid("Clustering columns cannot be restricted when only static ones are selected");
    }
    boolean oneRow = plan.grouping != null && plan.grouping.everything();
    if (text.perPartitionLimit != null && (plan.distinct || oneRow)) {
      throw invalid(
          "PER PARTITION LIMIT cannot go with DISTINCT, or with aggregates and no GROUP BY");
    }
    if (plan.distinct) {
      checkDistinct(plan, selected);
    }
  }

  private static void requireNoFiltering(Where where) {
    List<Column> filtered = where.filteredColumns();
    if (!filtered.isEmpty()) {
      throw invalid(
          "The relation on "
              + filtered.get(0).name()
              + " can only be met by filtering, which may read far more than it returns. Give the whole partition key"
              + " and then clustering columns in their order, or add ALLOW FILTERING");
    }
    if (!where.namesPartitions() && where.restricts(Column.Kind.CLUSTERING)) {
      throw invalid(
          "With no partition key, this query looks into every partition. Give the partition key,"
              + " or add ALLOW FILTERING");
    }
  }

  private static void checkDistinct(Select plan, List<Column> selected) {
    Where where = plan.where;
    if (where.restricts(Column.Kind.CLUSTERING)
        || where.restricts(Column.Kind.REGULAR)
        || !selected.stream().allMatch(SelectRules::isPerPartition)
        || (plan.grouping != null && !plan.grouping.clusteringParts().isEmpty())) {
      throw invalid("SELECT DISTINCT can only use partition key columns and static columns");
    }
    if (!where.namesPartitions() && !selected.containsAll(plan.source.table().partitionKey())) {
      throw invalid("SELECT DISTINCT over many partitions must select the whole partition key");
    }
  }

  private static boolean isPerPartition(Column column) {
    return column.isPartitionKey() || column.isStatic();
  }
}
