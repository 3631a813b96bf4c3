import {
  after,
  choice,
  clause,
  flag,
  list,
  node,
  oneOf,
  oneOrMore,
  optional,
  parenthesized,
  type Production,
  rule,
  sequence,
} from '../production.ts';
import type {
  AlterStatement,
  ColumnAction,
  PartitionAction,
  RewriteColumns,
  StorageAction,
  TableAction,
} from '../tree/alter.ts';
import { column, columnList, constrainedColumn, tableConstraint } from './columns.ts';
import { location, managedLocation, rewrite } from './create.ts';
import { cascade, tableKind } from './drop.ts';
import { properties, stringLiteral, text, wholeNumber } from './literals.ts';
import { at } from './lookahead.ts';
import { databaseWord, ifExists, ifNotExists, name, nameList, qualifiedName } from './names.ts';
import { query } from './query.ts';
import { buckets, formatName, partition, partitionRange, serdeProperties, skew } from './storage.ts';

const setOwner = node('set-owner', 'SET OWNER', {
  principal: oneOf({ USER: 'user', ROLE: 'role', GROUP: 'group' }),
  owner: name,
});
const setLocation = node('set-location', 'SET LOCATION', { location: stringLiteral });
const rebuild = node('rebuild', 'REBUILD');
const keys = properties.map((pairs) => [...pairs.keys()]);
const onPartition = optional(partition.when(at(2, '(')));

const tableActions: Production<TableAction>[] = [
  node('rename', 'RENAME TO', { to: qualifiedName }),
  node('set-properties', 'SET TBLPROPERTIES', { properties }),
  node('unset-properties', 'UNSET TBLPROPERTIES', { ifExists, keys }),
  setOwner,
  node('add-constraint', 'ADD', { constraint: tableConstraint }).when(at(2, 'CONSTRAINT')),
  node('drop-constraint', 'DROP CONSTRAINT', { name }),
  node(
    'update-statistics',
    'UPDATE STATISTICS',
    { column: clause('FOR', after(optional('COLUMN'), name)) },
    'SET',
    { properties },
  ),
  node('set-query', 'AS', { query }),
  node('set-rewrite', { enabled: rewrite }),
  rebuild,
];

const columnActions: Production<ColumnAction>[] = [
  node('add-columns', 'ADD COLUMNS', { columns: columnList, cascade }),
  node('replace-columns', 'REPLACE COLUMNS', { columns: columnList, cascade }),
  node('change-column', 'CHANGE', optional('COLUMN'), { name }, constrainedColumn, {
    position: optional(choice(oneOf({ FIRST: 'first' }), after('AFTER', name))),
    cascade,
  }),
  node('change-partition-column', 'PARTITION COLUMN', { column: parenthesized(column) }),
  node('update-columns', 'UPDATE COLUMNS', { cascade }),
];

const rewriteColumns: Production<RewriteColumns> = node('rewrite-columns', 'REWRITE COLUMNS', {
  columns: parenthesized(list(sequence({ column, source: clause('FROM', name) }))),
  dropped: clause('DROP', nameList),
  force: flag('FORCE'),
});

const newPartition = sequence({ spec: partition, location });

const partitionActions: Production<PartitionAction>[] = [
  node('rename-partition', 'RENAME TO', { to: partition }).when(
    (parser) => at(3, 'PARTITION')(parser) && at(4, '(')(parser),
  ),
  node('add-partitions', 'ADD', {
    ifNotExists,
    partitions: oneOrMore(newPartition, after(optional(','), newPartition)),
  }).when(at(2, 'IF', 'PARTITION')),
  node(
    'drop-partitions',
    'DROP',
    { ifExists, partitions: list(partitionRange) },
    optional('IGNORE PROTECTION'),
    { purge: flag('PURGE') },
  ).when(at(2, 'IF', 'PARTITION')),
  node('exchange-partition', 'EXCHANGE', { partition }, 'WITH TABLE', { from: qualifiedName }),
  sequence({
    kind: oneOf({ TOUCH: 'touch', ARCHIVE: 'archive', UNARCHIVE: 'unarchive' }),
    partition: optional(partition),
  }),
];

const storageActions: Production<StorageAction>[] = [
  setLocation,
  node('set-serde', 'SET SERDE', { serde: text, properties: serdeProperties }),
  node('set-serde', 'SET SERDEPROPERTIES', { properties }),
  node('unset-serde-properties', 'UNSET SERDEPROPERTIES', { keys }),
  node('set-file-format', 'SET FILEFORMAT', { format: formatName }),
  node('set-buckets', { buckets }),
  node('set-buckets', 'NOT CLUSTERED'),
  node('set-bucket-count', 'INTO', { count: wholeNumber }, 'BUCKETS'),
  node('set-skew', { skew }),
  node('set-skew', 'NOT SKEWED'),
  node(
    'compact',
    'COMPACT',
    { type: text },
    optional('AND WAIT'),
    clause(
      'WITH OVERWRITE TBLPROPERTIES',
      properties.map(() => undefined),
    ),
  ),
  node('not-sorted', 'NOT SORTED'),
  node('not-stored-as-directories', 'NOT STORED AS DIRECTORIES'),
  node('concatenate', 'CONCATENATE'),
];

const table = rule('alter table statement', () =>
  node('alter-table', {
    object: tableKind,
    table: qualifiedName,
    partition: onPartition,
    action: choice(...partitionActions, ...tableActions, ...columnActions, rewriteColumns, ...storageActions),
  }),
);

const database = node('alter-database', databaseWord, {
  name,
  action: choice(
    node('set-properties', 'SET DBPROPERTIES', { properties }),
    setOwner,
    setLocation,
    node('set-managed-location', 'SET', { location: managedLocation }),
    node('rename', 'RENAME TO', { to: name }),
  ),
});

const index = node('alter-index', 'INDEX', {
  name,
  table: after('ON', qualifiedName),
  partition: onPartition,
  action: choice(rebuild, node('set-properties', 'SET IDXPROPERTIES', { properties })),
});

export const alter: Production<AlterStatement> = rule('alter statement', () =>
  after('ALTER', choice(table, database, index)),
);
