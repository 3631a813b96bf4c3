// The formatter's rules for single words. They go by how the parser read each, so `date` the column is no keyword.
import { isWithin, type TracedToken } from '../../engine/language.ts';
import type { Word } from './writer.ts';

export interface ReadWord extends Word {
  /** The keyword or symbol that it was read as; empty for a name or a constant. */
  readonly spelling: string;
  readonly rule: string;
  readonly startsClause: boolean;
}

/** The words that start a line, by the rule that reads them. */
const CLAUSE_STARTS = new Map(
  Object.entries({
    'select clause': 'SELECT MAP REDUCE',
    'select statement': 'FROM',
    'query term': 'FROM VALUES',
    query: 'WHERE HAVING WINDOW QUALIFY',
    'group by clause': 'GROUP',
    'ordering clause': 'ORDER CLUSTER DISTRIBUTE SORT LIMIT',
    'query expression': 'UNION INTERSECT EXCEPT MINUS',
    'with clause': 'WITH',
    'from source': 'JOIN INNER CROSS LEFT RIGHT FULL ANTI',
    'lateral view': 'LATERAL',
    'transform clause': 'USING',
    'destination specification': 'INSERT',
    'insert statement': 'FROM',
    'set clause': 'SET',
    'update statement': 'WHERE',
    'delete statement': 'WHERE',
    'merge statement': 'USING',
    'when clause': 'WHEN',
    'table options': 'COMMENT PARTITIONED LOCATION TBLPROPERTIES',
    'table buckets specification': 'CLUSTERED',
    'table skewed specification': 'SKEWED',
    'table row format specification': 'ROW FIELDS COLLECTION MAP LINES NULL WITH',
    'table file format specification': 'STORED',
    'window specification': 'PARTITION DISTRIBUTE CLUSTER ORDER SORT ROWS RANGE',
    'create javascript function statement': 'RETURNS LANGUAGE',
  }).map(([rule, words]) => [rule, words.split(' ')]),
);

/** Rules in which a parenthesis follows its word closely. */
const CALL_RULES = new Set([
  'function specification',
  'column type',
  'extract expression',
  'trim function',
  'partitioned table function',
  'create macro statement',
  'create javascript function statement',
]);

function spellingOf(traced: TracedToken | undefined): string {
  return traced?.isSpelledOut ? traced.token.tokenType.name : '';
}

function startsClause(word: TracedToken, previous: TracedToken | undefined): boolean {
  const { path } = word;
  // The later words of LEFT OUTER JOIN start nothing.
  if (path.rule === 'from source' && previous?.path === path && /^[A-Z]/.test(spellingOf(previous)))
    return false;
  if (path.rule.startsWith('table ') && isWithin(path, 'alter statement')) return false;
  return CLAUSE_STARTS.get(path.rule)?.includes(spellingOf(word)) ?? false;
}

function isAttached(word: TracedToken, previous: TracedToken | undefined): boolean {
  const [own, before] = [spellingOf(word), spellingOf(previous)];
  // `1 .a` and `t. 1a` would be read as numbers.
  if ((own === '.' || before === '.') && /^\d/.test((own === '.' ? previous! : word).token.image)) {
    return word.token.startOffset === previous!.token.startOffset + previous!.token.image.length;
  }
  if (/^[,)[\].:]$/.test(own) || /^[([.:]$/.test(before)) return true;
  if (own === '(' && before === 'GROUP') return false;
  if (own === '(' && (CALL_RULES.has(word.path.rule) || /^(?:CAST|TRANSFORM|CURRENT_\w+)$/.test(before)))
    return true;
  if (previous?.path.rule === 'column type' && (/^[<>]$/.test(own) || /^[<,]$/.test(before)))
    return isWithin(word.path, 'column type');
  // Two minus signs together would start a comment.
  const isSign = /^[-+~!]$/.test(before) && /^(?:operand|partition specification)$/.test(previous!.path.rule);
  return isSign && own !== '-';
}

export function wordsOf(read: readonly TracedToken[], source: string): ReadWord[] {
  return read.map((word, i) => {
    const { startOffset: start, image } = word.token;
    const [end, spelling] = [start + image.length, spellingOf(word)];
    return {
      text: spelling || source.slice(start, end),
      start,
      end,
      spelling,
      rule: word.path.rule,
      isAttached: isAttached(word, read[i - 1]),
      startsClause: startsClause(word, read[i - 1]),
    };
  });
}
