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
  type Production,
  rule,
  sequence,
} from '../production.ts';
import type {
  ColumnAssignment,
  DirectoryTarget,
  Insert,
  MergeClause,
  TableTarget,
  WriteStatement,
} from '../tree/write.ts';
import { location } from './create.ts';
import { expression, storedValue, valuesRow } from './expression.ts';
import { stringLiteral, text } from './literals.ts';
import { at, opensQuery } from './lookahead.ts';
import { anyWord, ifNotExists, name, nameList, optionalAlias, qualifiedName } from './names.ts';
import { commonTables, ordered, query, withTables } from './query.ts';
import { ordering, selectAfterFrom } from './select.ts';
import { fromSource, joinOperand } from './source.ts';
import { fileFormat, partition, rowFormat } from './storage.ts';

const target: Production<TableTarget | DirectoryTarget> = rule('destination specification', () =>
  after(
    'INSERT',
    choice(
      node('directory', 'OVERWRITE', { local: flag('LOCAL') }, 'DIRECTORY', {
        path: stringLiteral,
        rowFormat: optional(rowFormat),
        fileFormat: optional(fileFormat),
      }).when(at(2, 'LOCAL', 'DIRECTORY')),
      node(
        'table',
        { overwrite: oneOf({ OVERWRITE: true, INTO: false }), saysTable: flag('TABLE') },
        {
          table: qualifiedName,
          partition: optional(partition),
          ifNotExists,
          columns: optional(nameList.when((parser) => !opensQuery(parser))),
        },
      ).map(({ saysTable, ...found }, { report }) => {
        if (found.overwrite && !saysTable) {
          report({ kind: 'not-in-hive-3', feature: 'overwrite-without-table', span: found.table.span });
        }
        if (found.overwrite && found.columns) {
          report({ kind: 'not-in-hive-3', feature: 'overwrite-with-columns', span: found.columns[0]!.span });
        }
        return found;
      }),
    ),
  ),
);

const singleInsert = sequence({ target, query }).map((branch) => [branch]);

const multiInsert = sequence('FROM', {
  from: fromSource,
  branches: oneOrMore(sequence({ target, body: selectAfterFrom, clauses: ordering })),
}).map(({ from, branches }) =>
  branches.map(({ body, clauses, ...branch }) => ({
    ...branch,
    query: ordered(body(from), clauses, branch.span),
  })),
);

export const insert: Production<Insert> = rule('insert statement', () =>
  sequence({ tables: optional(commonTables), branches: choice(singleInsert, multiInsert) }).map(
    ({ tables, branches, span }) => ({
      kind: 'insert',
      branches: branches.map((branch) => ({ ...branch, query: withTables(tables, branch.query, span) })),
      span,
    }),
  ),
);

/** In `SET t.a = 1` the qualifier can only be the table that is updated. */
const assignments: Production<ColumnAssignment[]> = rule('set clause', () =>
  after(
    'SET',
    list(
      sequence({ first: name, second: clause('.', anyWord) }, '=', { value: storedValue }).map(
        ({ first, second, value }) => ({ column: second ?? first, value }),
      ),
    ),
  ),
);

const where = clause('WHERE', expression);

const update = rule('update statement', () =>
  node('update', 'UPDATE', { table: qualifiedName, alias: optionalAlias, assignments, where }),
);

const deleteRows = rule('delete statement', () =>
  node('delete', 'DELETE FROM', { table: qualifiedName, alias: optionalAlias, where }),
);

const mergeClause: Production<MergeClause> = rule('when clause', () => {
  const condition = clause('AND', expression);
  return choice(
    node(
      'insert',
      'WHEN NOT MATCHED',
      { condition },
      'THEN INSERT',
      { columns: optional(nameList) },
      'VALUES',
      { values: valuesRow },
    ),
    sequence(
      'WHEN MATCHED',
      { condition },
      'THEN',
      choice(node('update', 'UPDATE', { assignments }), node('delete', 'DELETE')),
    ),
  );
});

const merge = rule('merge statement', () =>
  node('merge', 'MERGE INTO', {
    table: qualifiedName,
    alias: optionalAlias,
    source: after('USING', joinOperand),
    on: after('ON', expression),
    clauses: oneOrMore(mergeClause),
  }),
);

const tableAndPartition = sequence('TABLE', { table: qualifiedName, partition: optional(partition) });

const load = rule('load statement', () =>
  node(
    'load',
    'LOAD DATA',
    { local: flag('LOCAL') },
    'INPATH',
    { path: stringLiteral, overwrite: flag('OVERWRITE') },
    'INTO',
    tableAndPartition,
    { format: optional(sequence('INPUTFORMAT', { inputFormat: text }, 'SERDE', { serde: text })) },
  ),
);

const exportTable = rule('export statement', () =>
  node('export', 'EXPORT', tableAndPartition, 'TO', { path: stringLiteral }),
);

const importTable = rule('import statement', () =>
  node('import', 'IMPORT', { external: flag('EXTERNAL') }, optional(tableAndPartition), 'FROM', {
    path: stringLiteral,
    location,
  }),
);

export const otherWrite: Production<WriteStatement> = choice(
  update,
  deleteRows,
  merge,
  load,
  exportTable,
  importTable,
);
