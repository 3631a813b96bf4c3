import { fileKindOf } from '../../formats/registry.ts';
import type { Buckets, Table } from '../../metastore/model.ts';
import type { Settings } from '../../metastore/settings.ts';
import type { StatementContext } from '../context.ts';

type Entry = readonly [key: string, value: string];

function isSortedByBucketColumns({ columns, sortedBy }: Buckets): boolean {
  const leading = sortedBy.slice(0, columns.length).map(({ column }) => column);
  return columns.every((column) => leading.includes(column));
}

function transactionalEntries({ kind, temporary, storage, properties }: Table, settings: Settings): Entry[] {
  const isDecided = [...properties.keys()].some((key) => key.toLowerCase() === 'transactional');
  if (kind !== 'managed' || temporary || isDecided || !settings.isOn('hive.support.concurrency')) return [];
  const suitsAcid = fileKindOf(storage.inputFormat) === 'orc' && !storage.buckets?.sortedBy.length;
  if (suitsAcid && settings.isOn('hive.create.as.acid')) return [['transactional', 'true']];
  if (!settings.isOn('hive.create.as.insert.only')) return [];
  return [
    ['transactional', 'true'],
    ['transactional_properties', 'insert_only'],
  ];
}

/** A new table with the properties that follow from its clauses and from settings. The statement's own win. */
export function withDefaultProperties(table: Table, { settings }: StatementContext): Table {
  const { buckets } = table.storage;
  const entries = transactionalEntries(table, settings);
  if (buckets && isSortedByBucketColumns(buckets)) entries.push(['SORTBUCKETCOLSPREFIX', 'TRUE']);
  if (table.kind === 'external' && settings.isOn('hive.external.table.purge.default'))
    entries.push(['external.table.purge', 'true']);
  return { ...table, properties: new Map([...entries, ...table.properties]) };
}
