import type { Expression } from '../plan/expression.ts';
import { distinctExpressions, keyOf } from '../plan/identity.ts';
import type { ExpressionNode, GroupBy, Select } from '../syntax/tree/query.ts';
import type { HiveError, HiveErrorDetails } from '../types/error.ts';
import type { Analysis, Clause, ColumnUse } from './analysis.ts';
import { analyzeExpression } from './expression.ts';
import { cubeSets, groupingId, type GroupingSet, rollupSets } from './grouping-sets.ts';
import { positionIn } from './positions.ts';

/** GROUPING__ID has a bit for each key, which limits their number. */
const MOST_KEYS_IN_SETS = 64;

export interface GroupKeys {
  readonly node: GroupBy;
  readonly keys: readonly Expression[];
  readonly sets?: readonly GroupingSet[];
}

function countsPositions(analysis: Analysis): boolean {
  return analysis.isOn('hive.groupby.position.alias') || analysis.isOn('hive.groupby.orderby.position.alias');
}

export function analyzeGroupBy(node: GroupBy, { items }: Select, clause: Clause): GroupKeys {
  const { analysis } = clause;
  const analyzeKey = (key: ExpressionNode): Expression => {
    const position = countsPositions(analysis) ? positionIn(key, items.length, 'Group', analysis) : undefined;
    return analyzeExpression(position === undefined ? key : items[position]!.expression, clause);
  };
  const listed = node.sets?.map((set) => set.map(analyzeKey));
  const keys = distinctExpressions(node.keys.length > 0 ? node.keys.map(analyzeKey) : (listed?.flat() ?? []));
  if (!listed && !node.modifier) return { node, keys };
  const count = listed?.length ?? (node.modifier === 'cube' ? 2 ** keys.length : keys.length + 1);
  analysis.checkLimit(count, 'groupingSets', node.span);
  if (keys.length > MOST_KEYS_IN_SETS) {
    throw analysis.error(`Grouping sets size cannot be greater than ${MOST_KEYS_IN_SETS}`, {
      code: 10411,
      span: node.span,
    });
  }
  if (!listed) return { node, keys, sets: (node.modifier === 'cube' ? cubeSets : rollupSets)(keys.length) };
  const known = keys.map(keyOf);
  const sets = listed.map((set) => {
    const members = set.map(keyOf);
    if (members.every((member) => known.includes(member))) return known.map((key) => members.includes(key));
    throw analysis.error('Grouping sets expression is not in GROUP BY key', {
      code: 10213,
      span: node.span,
      explanation: 'Each column of a grouping set must also be listed after GROUP BY.',
    });
  });
  return { node, keys, sets: [...new Map(sets.map((set) => [groupingId(set), set])).values()] };
}

function howToGroup(written: string, groupBy: GroupBy | undefined, analysis: Analysis): HiveErrorDetails {
  const problem = `A group has many values of ${written}, and the result has one row for it.`;
  const last = groupBy?.keys.at(-1);
  if (!last)
    return { explanation: `${problem} Add GROUP BY ${written}, or aggregate it, as in max(${written}).` };
  if (groupBy?.keys.some(({ kind }) => kind === 'number') && !countsPositions(analysis)) {
    const script = 'SET hive.groupby.position.alias=true;';
    return {
      explanation: `Hive takes a number in GROUP BY as a constant, not as a position, until you run ${script}`,
      fix: { kind: 'run', label: 'Turn on positions in GROUP BY', script },
    };
  }
  const span = { start: last.span.end, end: last.span.end };
  return {
    explanation: `${problem} Add it to GROUP BY, or aggregate it, as in max(${written}).`,
    fix: { kind: 'edit', label: `Add ${written} to GROUP BY`, span, text: `, ${written}` },
  };
}

/** For a column that is used above the groups but is not one of their keys. */
export function notGroupedError(
  name: string,
  use: ColumnUse,
  groupBy: GroupBy | undefined,
  isTableKnown: boolean,
  analysis: Analysis,
): HiveError {
  const advice = howToGroup(use.kind === 'star' ? name : analysis.textOf(use.span), groupBy, analysis);
  // Hive words it differently when the column is written with its table.
  if (use.kind === 'field' && isTableKnown) {
    return analysis.error(`Invalid column reference '${use.name.written}'`, {
      code: 10002,
      span: use.name.span,
      ...advice,
    });
  }
  return analysis.error(`Expression not in GROUP BY key '${name}'`, {
    code: 10025,
    span: use.span,
    ...advice,
  });
}
