import { RefreshCw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Partition, Properties } from '../../../engine/catalog.ts';
import { Button } from '../../../ui/Button.tsx';
import { Checkbox } from '../../../ui/Checkbox.tsx';
import { type DataColumn, DataTable } from '../../../ui/DataTable.tsx';
import { EmptyState } from '../../../ui/EmptyState.tsx';
import { formatBytes, formatCount } from '../../../ui/format.ts';
import { Loaded } from '../Loaded.tsx';
import { type Closable, StatementDialog } from '../StatementDialog.tsx';
import { analyzeTable } from '../statements.ts';
import type { TabProps } from './DefinitionTabs.tsx';
import { statisticOf, usePartitions } from './use-partitions.ts';
import styles from '../tables.module.css';

const FIGURES = [
  { label: 'Number of Rows', key: 'numRows', format: formatCount },
  { label: 'Number of Files', key: 'numFiles', format: formatCount },
  { label: 'Total Size', key: 'totalSize', format: formatBytes },
];

interface ColumnStatistics {
  readonly name: string;
  readonly statistics: Properties;
}

const COLUMNS: readonly DataColumn<ColumnStatistics>[] = [
  { label: 'Column', width: '2fr', render: ({ name }) => name },
  ...Object.entries({
    Min: 'lowValue',
    Max: 'highValue',
    NULLs: 'numNulls',
    Distinct: 'numDVs',
    'Average Length': 'avgColLen',
    'Max Length': 'maxColLen',
  }).map(
    ([label, key]): DataColumn<ColumnStatistics> => ({
      label,
      align: 'end',
      minWidth: 90,
      render: ({ statistics }) => statistics.get(key),
    }),
  ),
];

function RecomputeDialog({ table, onClose }: TabProps & Closable): ReactNode {
  const [withColumns, setWithColumns] = useState(true);
  return (
    <StatementDialog
      title="Recompute statistics"
      submitLabel="Recompute"
      write={() => analyzeTable(table, withColumns)}
      onClose={onClose}
    >
      <Checkbox isSelected={withColumns} onChange={setWithColumns}>
        Include columns
      </Checkbox>
    </StatementDialog>
  );
}

function Statistics({
  table,
  partitions,
}: TabProps & { readonly partitions: readonly Partition[] }): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const isPartitioned = table.partitionColumns.length > 0;
  return (
    <>
      <div className={styles.figures}>
        <dl>
          {FIGURES.map(({ label, key, format }) => {
            const value = statisticOf(isPartitioned ? partitions : [table], key);
            return (
              <div key={key}>
                <dt>{label}</dt>
                <dd>{value === undefined ? 'Not known' : format(value)}</dd>
              </div>
            );
          })}
        </dl>
        <Button icon={RefreshCw} onPress={() => setAsking(true)}>
          Recompute
        </Button>
      </div>
      <DataTable
        label="Column statistics"
        columns={COLUMNS}
        items={Array.from(table.columnStatistics ?? [], ([name, statistics]) => ({ name, statistics }))}
        keyOf={({ name }) => name}
        empty={
          <EmptyState icon={RefreshCw} title="No statistics of whole columns">
            {isPartitioned
              ? 'Hive keeps them for each partition: see DESCRIBE FORMATTED table PARTITION (...) column.'
              : 'Recompute finds the range, the NULLs and the distinct values of each column.'}
          </EmptyState>
        }
      />
      {isAsking && <RecomputeDialog table={table} onClose={() => setAsking(false)} />}
    </>
  );
}

export function StatisticsTab({ table }: TabProps): ReactNode {
  return (
    <Loaded what="The statistics" live={usePartitions(table)}>
      {(partitions) => <Statistics table={table} partitions={partitions} />}
    </Loaded>
  );
}
