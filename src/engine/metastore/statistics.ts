/** The properties in which Hive keeps what it has counted in a table or a partition. */
export const STATISTIC_KEYS = ['numFiles', 'numPartitions', 'numRows', 'totalSize'];
