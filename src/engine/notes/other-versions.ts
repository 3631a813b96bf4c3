// Skep runs scripts for Hive 1 to 4, and says so where Hive 3.1 would not.
import type { AnalysisFact } from '../analyzer/facts.ts';
import type { SyntaxFact } from '../syntax/facts.ts';
import type { Fix, Span } from '../types/error.ts';
import { typeName } from '../types/type.ts';
import { textAt, type Written } from './context.ts';
import type { Note } from './note.ts';

const refused = (feature: string, advice: string): string => `Hive 3.1 would refuse ${feature}. ${advice}`;

/** The features whose note is always the same. */
const MESSAGES = {
  'quantified-subquery': refused(
    'ALL and ANY of a subquery, which came with Hive 4',
    'Use IN, or compare with its max() or min().',
  ),
  'within-group': refused(
    'WITHIN GROUP, which came with Hive 4',
    'Use percentile_approx, or a window function.',
  ),
  'cast-format': refused('CAST with FORMAT, which came with Hive 4', 'Use date_format or unix_timestamp.'),
  'trim-from': refused('FROM in TRIM, which came with Hive 4', 'Use regexp_replace.'),
  'create-managed': refused('MANAGED, which came with Hive 4', 'Leave it out: it is the default.'),
  'managed-location': refused(
    'MANAGEDLOCATION, which came with Hive 4',
    "There, all of a database's tables lie under its LOCATION.",
  ),
  'show-sorted': refused('SORTED, which came with Hive 4', 'Leave it out: the columns come sorted.'),
  'show-extended': refused(
    'SHOW EXTENDED TABLES, which came with Hive 4',
    "DESCRIBE FORMATTED shows a table's type.",
  ),
  'overwrite-without-table': 'Hive 3.1 wants the word TABLE after INSERT OVERWRITE.',
  'overwrite-with-columns':
    'Hive 3.1 takes a list of columns only after INSERT INTO. Select a value for every column.',
  'anti-join': refused('LEFT ANTI JOIN', 'It came with Hive 4; NOT EXISTS does the same.'),
  'join-with-lateral-view': refused(
    'a JOIN with a LATERAL VIEW',
    'Put the table and its LATERAL VIEW in a subquery, and join that.',
  ),
  'lateral-view-after-join': refused(
    'a LATERAL VIEW after a JOIN',
    'Put the join in a subquery, and the LATERAL VIEW after that.',
  ),
  qualify: refused('QUALIFY', 'It came with Hive 4; before that, filter in an outer query.'),
  'distinct-with-group-by': refused('SELECT DISTINCT together with GROUP BY', 'Group in a subquery.'),
  'in-with-several-columns': refused('IN with several columns', 'EXISTS does the same there.'),
  'key-without-disable':
    'Hive records keys but never enforces them, and 3.1 wants DISABLE NOVALIDATE after each.',
  'rewrite-of-plain-tables':
    'Hive 3.1 wants DISABLE REWRITE for a materialized view of tables that are not transactional.',
  'partitioned-ctas': 'Hive 3.1 allows neither partitions nor buckets in CREATE TABLE ... AS; Hive 4 does.',
  'stored-as-jsonfile':
    "STORED AS JSONFILE came with Hive 4. Hive 3.1 wants ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.JsonSerDe'.",
  'create-transactional':
    "CREATE TRANSACTIONAL TABLE came with Hive 4. Hive 3.1 wants TBLPROPERTIES ('transactional'='true').",
  'lasting-macro': 'Hive would refuse this statement. Its macros are always TEMPORARY.',
  'javascript-function': 'Hive would refuse this statement. Its functions are written in Java.',
  'rename-database': 'Hive cannot rename a database. There, create a new one and rename each table into it.',
  index: 'Hive 3 removed indexes, in favour of ORC and Parquet. Skep lists this one, but builds nothing.',
  'truncate-external': 'Hive 3.1 truncates managed tables only; Hive 4 truncates this one too.',
};

export type OtherVersionFact = { readonly kind: 'not-in-hive-3'; readonly span?: Span } & (
  | { readonly feature: keyof typeof MESSAGES }
  | { readonly feature: 'describe-dotted-column'; readonly table: string; readonly name: string }
);

type Fact = OtherVersionFact | Extract<SyntaxFact | AnalysisFact, { kind: 'not-in-hive-3' }>;

function messageOf(fact: Fact, context: Written): string {
  switch (fact.feature) {
    case 'punctuated-column-name':
      return `Hive 3.1 would refuse the name ${textAt(fact.span, context).replace(/^`|`$/g, '')}: a column's name cannot hold a dot or a colon.`;
    case 'ignore-nulls':
    case 'respect-nulls':
      return refused(
        `${textAt(fact.span, context)}, which came with Hive 4`,
        fact.feature === 'respect-nulls'
          ? 'Leave it out: it is the default.'
          : fact.name.endsWith('_value')
            ? `Write ${fact.name}(value, true).`
            : 'Use last_value(value, true) over the other rows.',
      );
    case 'database-before-column':
      return refused('a database before table.column', `Leave out ${fact.name}.`);
    case 'key-not-selected':
      return refused(`${fact.name} on a column that is not selected`, 'Select it too.');
    case 'ambiguous-sort-key':
      return refused(
        `${fact.name} here, since several tables have such a column`,
        `Skep took it as ${fact.table}.${fact.name}; write that.`,
      );
    case 'union-of-unlike-types':
      return refused(
        `a column of both ${fact.types.map((type) => typeName(type)).join(' and ')}`,
        'CAST one to the other.',
      );
    case 'describe-dotted-column':
      return `Hive 3.1 wants a space: DESCRIBE ${fact.table} ${fact.name}.`;
    default:
      return MESSAGES[fact.feature];
  }
}

function fixOf({ feature, span }: Fact): Fix | undefined {
  const insertion = (at: number, text: string): Fix => ({
    kind: 'edit',
    label: `Add ${text.trim()}`,
    span: { start: at, end: at },
    text,
  });
  if (feature === 'overwrite-without-table') return insertion(span!.start, 'TABLE ');
  return feature === 'key-without-disable' ? insertion(span!.end, ' DISABLE NOVALIDATE') : undefined;
}

export function otherVersionNote(fact: Fact, context: Written): Note {
  return { cause: 'not-in-hive-3', message: messageOf(fact, context), span: fact.span, fix: fixOf(fact) };
}
