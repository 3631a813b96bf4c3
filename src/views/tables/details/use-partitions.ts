import { useCallback } from 'react';
import type { Connection } from '../../../connection/connection.ts';
import type { Partition, Table } from '../../../engine/catalog.ts';
import { type Live, useLive } from '../../workbench/use-live.ts';

export function usePartitions({ database, name, partitionColumns }: Table): Live<Partition[]> {
  const isPartitioned = partitionColumns.length > 0;
  const read = useCallback(
    async ({ catalog }: Connection) => (isPartitioned ? catalog.listPartitions(database, name) : []),
    [database, name, isPartitioned],
  );
  return useLive(read, 'table');
}

/** The sum of a statistic; nothing unless every holder has it. */
export function statisticOf(
  holders: readonly Pick<Partition, 'properties'>[],
  key: string,
): number | undefined {
  const sum = holders.reduce((total, { properties }) => total + Number(properties.get(key)), 0);
  return sum >= 0 ? sum : undefined;
}
