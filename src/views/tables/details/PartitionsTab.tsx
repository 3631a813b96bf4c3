import { FolderTree, SearchX } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { type Partition, partitionName } from '../../../engine/catalog.ts';
import { type DataColumn, DataTable } from '../../../ui/DataTable.tsx';
import { EmptyState } from '../../../ui/EmptyState.tsx';
import { countOf, formatBytes, formatCount } from '../../../ui/format.ts';
import { SearchField } from '../../../ui/SearchField.tsx';
import { Bar, ToolbarSpacer } from '../../../ui/Toolbar.tsx';
import { Loaded } from '../Loaded.tsx';
import type { TabProps } from './DefinitionTabs.tsx';
import { statisticOf, usePartitions } from './use-partitions.ts';
import styles from '../tables.module.css';

type NamedPartition = Partition & { readonly name: string };

function statisticColumn(
  label: string,
  key: string,
  format: (value: number) => string,
): DataColumn<NamedPartition> {
  return {
    label,
    width: 96,
    align: 'end',
    sortKey: (partition) => statisticOf([partition], key) ?? -1,
    render(partition) {
      const value = statisticOf([partition], key);
      return value === undefined ? '–' : format(value);
    },
  };
}

const nameOf = ({ name }: NamedPartition): string => name;

const COLUMNS: readonly DataColumn<NamedPartition>[] = [
  { label: 'Partition', render: nameOf, sortKey: nameOf },
  statisticColumn('Rows', 'numRows', formatCount),
  statisticColumn('Files', 'numFiles', formatCount),
  statisticColumn('Size', 'totalSize', formatBytes),
  { label: 'Location', width: '2fr', isMuted: true, render: ({ storage }) => storage.location },
];

function PartitionList({
  table,
  partitions,
}: TabProps & { readonly partitions: readonly Partition[] }): ReactNode {
  const [search, setSearch] = useState('');
  const named = useMemo(
    () =>
      partitions.map((partition) => ({
        ...partition,
        name: partitionName(table.partitionColumns, partition.values),
      })),
    [table, partitions],
  );
  if (named.length === 0) {
    return (
      <EmptyState icon={FolderTree} title="No partitions yet">
        Insert rows, or register folders that are already there with MSCK REPAIR TABLE.
      </EmptyState>
    );
  }
  const matches = named.filter(({ name }) => name.toLowerCase().includes(search.trim().toLowerCase()));
  return (
    <>
      <Bar>
        <SearchField label="Search partitions" width={260} value={search} onChange={setSearch} />
        <ToolbarSpacer />
        <span className={styles.remark}>{countOf(matches.length, 'partition')}</span>
      </Bar>
      <DataTable
        label="Partitions"
        columns={COLUMNS}
        items={matches}
        keyOf={nameOf}
        empty={<EmptyState icon={SearchX} title="No partition matches" />}
      />
    </>
  );
}

export function PartitionsTab({ table }: TabProps): ReactNode {
  const live = usePartitions(table);
  if (table.partitionColumns.length === 0) {
    return (
      <EmptyState icon={FolderTree} title="This table is not partitioned">
        PARTITIONED BY, in CREATE TABLE, gives each value of a column a folder of its own.
      </EmptyState>
    );
  }
  return (
    <Loaded what="The partitions" live={live}>
      {(partitions) => <PartitionList table={table} partitions={partitions} />}
    </Loaded>
  );
}
