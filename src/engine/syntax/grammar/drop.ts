import {
  after,
  choice,
  clause,
  flag,
  node,
  oneOf,
  optional,
  type Production,
  rule,
  withDefault,
} from '../production.ts';
import type { DropStatement } from '../tree/drop.ts';
import { databaseWord, ifExists, name, nameList, qualifiedName } from './names.ts';
import { partition } from './storage.ts';

export const cascade = withDefault(oneOf({ CASCADE: true, RESTRICT: false }), false);

export const tableKind = oneOf({ TABLE: 'table', VIEW: 'view', 'MATERIALIZED VIEW': 'materialized-view' });

export const drop: Production<DropStatement> = rule('drop statement', () =>
  after(
    'DROP',
    choice(
      node('drop-table', { object: tableKind, ifExists, table: qualifiedName, purge: flag('PURGE') }),
      node('drop-database', databaseWord, { ifExists, name, cascade }),
      node('drop-index', 'INDEX', { ifExists, name, table: after('ON', qualifiedName) }),
      node('drop-function', {
        temporary: flag('TEMPORARY'),
        object: oneOf({ FUNCTION: 'function', MACRO: 'macro' }),
        ifExists,
        name: qualifiedName,
      }),
    ),
  ),
);

export const truncate: Production<DropStatement> = rule('truncate table statement', () =>
  node('truncate', 'TRUNCATE', optional('TABLE'), {
    table: qualifiedName,
    partition: optional(partition),
    columns: clause('COLUMNS', nameList),
    force: flag('FORCE'),
  }),
);
