import { CodeLiteral, spanOf } from '../lexer.ts';
import {
  after,
  choice,
  clause,
  flag,
  list,
  node,
  oneOf,
  optional,
  parenthesized,
  type Production,
  rule,
  sequence,
  token,
  withDefault,
} from '../production.ts';
import type { CreateStatement } from '../tree/create.ts';
import type { StringNode } from '../tree/query.ts';
import type { TableOptions } from '../tree/table.ts';
import { column, comment, constrainedColumn, tableElements } from './columns.ts';
import { expression } from './expression.ts';
import { properties, stringLiteral, text } from './literals.ts';
import { at, creates, namesJavaClass } from './lookahead.ts';
import { databaseWord, ifNotExists, name, nameList, qualifiedName } from './names.ts';
import { query } from './query.ts';
import { buckets, fileFormat, rowFormat, skew } from './storage.ts';
import { type } from './types.ts';
import { hive4Word } from './hive-4-word.ts';

export const location = clause('LOCATION', stringLiteral);
export const managedLocation = sequence(hive4Word('MANAGEDLOCATION', 'managed-location'), {
  path: stringLiteral,
}).map(({ path }) => path);

const tableProperties = clause('TBLPROPERTIES', properties);

const partitioning = after(
  'PARTITIONED',
  choice(
    sequence('ON', { partitionedOn: nameList }),
    after(
      'BY',
      choice(
        sequence({ partitionedOn: nameList }).when(at(3, ',', ')')),
        parenthesized(list(constrainedColumn)).map((found) => ({
          partitionedBy: found.map((each) => each.column),
          partitionConstraints: found.flatMap(({ constraints }) => constraints),
        })),
      ),
    ),
  ),
);

const tableOptions: Production<TableOptions> = rule('table options', () =>
  sequence({ comment }, optional(partitioning), {
    buckets: optional(buckets),
    skew: optional(skew),
    rowFormat: optional(rowFormat),
    fileFormat: optional(fileFormat),
    location,
    properties: tableProperties,
  }),
);

const table = rule('create table statement', () =>
  node(
    'create-table',
    { temporary: flag('TEMPORARY'), transactional: flag('TRANSACTIONAL'), external: flag('EXTERNAL') },
    optional(hive4Word('MANAGED', 'create-managed')),
    'TABLE',
    { ifNotExists, table: qualifiedName, like: clause('LIKE', qualifiedName) },
    withDefault(tableElements, { columns: [], constraints: [] }),
    tableOptions,
    { query: clause('AS', query) },
  ),
);

const database = rule('create database statement', () =>
  node('create-database', databaseWord, {
    ifNotExists,
    name,
    comment,
    location,
    managedLocation: optional(managedLocation),
    properties: clause('WITH DBPROPERTIES', properties),
  }),
);

const view = rule('create view statement', () =>
  node('create-view', { orReplace: flag('OR REPLACE') }, 'VIEW', {
    ifNotExists,
    view: qualifiedName,
    columns: optional(parenthesized(list(sequence({ name, comment })))),
    comment,
    partitionedOn: clause('PARTITIONED ON', nameList),
    properties: tableProperties,
    query: after('AS', query),
  }),
);

export const rewrite = oneOf({ 'ENABLE REWRITE': true, 'DISABLE REWRITE': false });

const materializedView = rule('create materialized view statement', () =>
  node(
    'create-materialized-view',
    'MATERIALIZED VIEW',
    { ifNotExists, view: qualifiedName, rewrite: withDefault(rewrite, true) },
    tableOptions,
    {
      query: after('AS', query),
    },
  ),
);

const index = rule('create index statement', () =>
  node(
    'create-index',
    'INDEX',
    { name },
    'ON',
    optional('TABLE'),
    {
      table: qualifiedName,
      columns: nameList,
      handler: after('AS', text),
      deferredRebuild: flag('WITH DEFERRED REBUILD'),
      indexProperties: clause('IDXPROPERTIES', properties),
      inTable: clause('IN TABLE', qualifiedName),
    },
    tableOptions,
    { comment },
  ),
);

const lifetime = sequence({ orReplace: flag('OR REPLACE'), temporary: flag('TEMPORARY') });

const signature = sequence({ name: qualifiedName, parameters: parenthesized(withDefault(list(column), [])) });

const macro = rule('create macro statement', () =>
  node('create-macro', lifetime, 'MACRO', signature, { body: expression }),
);

const code = token(CodeLiteral).map(
  (found): StringNode => ({ kind: 'string', value: found.image.slice(2, -2), span: spanOf(found) }),
);

const javaScriptFunction = rule('create javascript function statement', () =>
  node(
    'create-javascript-function',
    lifetime,
    'FUNCTION',
    signature,
    'RETURNS',
    { returns: type },
    'LANGUAGE JAVASCRIPT AS',
    {
      body: choice(code, stringLiteral),
    },
  ),
);

const javaFunction = rule('create function statement', () => {
  const resource = sequence({ type: oneOf({ JAR: 'jar', FILE: 'file', ARCHIVE: 'archive' }), path: text });
  return node('create-function', { temporary: flag('TEMPORARY') }, 'FUNCTION', {
    name: qualifiedName,
    className: after('AS', text),
    resources: withDefault(after('USING', list(resource)), []),
  });
});

export const create: Production<CreateStatement> = rule('create statement', () =>
  after(
    'CREATE',
    choice(
      macro.when(creates('MACRO')),
      javaScriptFunction.when((parser) => creates('FUNCTION')(parser) && !namesJavaClass(parser)),
      javaFunction.when(creates('FUNCTION')),
      table,
      database,
      view,
      materializedView,
      index,
    ),
  ),
);
