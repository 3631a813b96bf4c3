import { Word } from '../lexer.ts';
import {
  after,
  choice,
  clause,
  flag,
  list,
  many,
  node,
  oneOf,
  optional,
  type Production,
  rule,
  sequence,
  token,
  withDefault,
} from '../production.ts';
import type { Statement } from '../tree/statement.ts';
import { alter } from './alter.ts';
import { create } from './create.ts';
import { drop, truncate } from './drop.ts';
import { at, leadsToInsert } from './lookahead.ts';
import { name, qualifiedName } from './names.ts';
import { query } from './query.ts';
import { describe, show } from './show.ts';
import { partition } from './storage.ts';
import { insert, otherWrite } from './write.ts';

const isExplainOption = at(
  1,
  ...'EXTENDED FORMATTED DEPENDENCY LOGICAL AUTHORIZATION ANALYZE AST CBO DEBUG LOCKS REOPTIMIZATION REWRITE VECTORIZATION ONLY SUMMARY OPERATOR EXPRESSION DETAIL'.split(
    ' ',
  ),
);

const explain = rule('explain statement', () => {
  const option = token(Word)
    .map(({ image }) => image.toLowerCase())
    .when((parser) => isExplainOption(parser) && !at(2, 'TABLE')(parser));
  return node('explain', 'EXPLAIN', { options: many(option), statement }).nested();
});

const analyze = rule('analyze statement', () =>
  node(
    'analyze',
    'ANALYZE TABLE',
    { table: qualifiedName, partition: optional(partition) },
    'COMPUTE STATISTICS',
    {
      columns: clause('FOR COLUMNS', withDefault(list(name), [])),
      noScan: flag('NOSCAN'),
    },
  ),
);

const repair = rule('metastore check statement', () =>
  node('repair', 'MSCK', { repair: flag('REPAIR') }, 'TABLE', {
    table: qualifiedName,
    mode: withDefault(
      oneOf({ 'ADD PARTITIONS': 'add', 'DROP PARTITIONS': 'drop', 'SYNC PARTITIONS': 'sync' }),
      'add',
    ),
  }),
);

/** Amazon's spelling of MSCK REPAIR TABLE. */
const recover = node('repair', 'ALTER TABLE', { table: qualifiedName }, 'RECOVER PARTITIONS')
  .when((parser) => at(4, 'RECOVER')(parser) || at(6, 'RECOVER')(parser))
  .map((found) => ({ ...found, repair: true, mode: 'add' as const }));

export const queryStatement = node('query', { query });

export const statement: Production<Statement> = rule('statement', () =>
  sequence(
    choice(
      insert.when(leadsToInsert),
      queryStatement,
      otherWrite,
      create,
      recover,
      alter,
      drop,
      truncate,
      show,
      describe,
      explain,
      analyze,
      repair,
      node('use', { database: after('USE', name) }),
    ),
  ),
);
