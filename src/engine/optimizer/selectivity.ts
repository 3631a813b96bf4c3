import { conjunctsOf } from '../plan/conditions.ts';
import type { Expression, Operation } from '../plan/expression.ts';
import { keyOf } from '../plan/identity.ts';
import type { ColumnStatistics } from '../plan/statistics.ts';

export type StatisticsOf = (value: Expression) => ColumnStatistics | undefined;

/** The shares of rows that are assumed to pass where nothing better is known. */
const GUESSES = { equality: 0.05, bound: 1 / 3, pattern: 0.1, isNull: 0.05, other: 0.5 };

function equalityShare(value: Expression, statisticsOf: StatisticsOf): number {
  const distinct = statisticsOf(value)?.distinct;
  return distinct ? 1 / distinct : GUESSES.equality;
}

/** For a value compared with a constant, taking the values to be spread evenly between their extremes. */
function measuredShare(
  { operator, args: [value, limit] }: Operation,
  statisticsOf: StatisticsOf,
): number | undefined {
  if (!['<', '<=', '>', '>='].includes(operator) || limit?.kind !== 'literal' || value?.kind !== 'column')
    return undefined;
  const { min, max } = statisticsOf(value) ?? {};
  if (typeof limit.value !== 'number' || min === undefined || max === undefined || !(max > min))
    return undefined;
  const below = Math.min(1, Math.max(0, (limit.value - min) / (max - min)));
  return Number.isNaN(below) ? undefined : operator.startsWith('<') ? below : 1 - below;
}

/** Two bounds on one column are not independent: each cuts off its own end. */
function conjunctionShare(condition: Expression, statisticsOf: StatisticsOf): number {
  const ranges = new Map<string, number>();
  let share = 1;
  for (const term of conjunctsOf(condition)) {
    const measured = term.kind === 'operation' ? measuredShare(term, statisticsOf) : undefined;
    if (measured === undefined) share *= selectivityOf(term, statisticsOf);
    else {
      const key = keyOf((term as Operation).args[0]!);
      ranges.set(key, Math.max(0.001, (ranges.get(key) ?? 1) - (1 - measured)));
    }
  }
  return [...ranges.values()].reduce((product, each) => product * each, share);
}

/** The estimated share of rows for which a condition is true. */
export function selectivityOf(condition: Expression, statisticsOf: StatisticsOf): number {
  if (condition.kind === 'call' && condition.name.endsWith('like')) return GUESSES.pattern;
  if (condition.kind !== 'operation') return GUESSES.other;
  const { operator, args } = condition;
  const missed = (term: Expression): number => 1 - selectivityOf(term, statisticsOf);
  switch (operator) {
    case 'and':
      return conjunctionShare(condition, statisticsOf);
    case 'or':
      return 1 - args.reduce((share, term) => share * missed(term), 1);
    case 'not':
      return missed(args[0]!);
    case '=':
    case '<=>':
      return equalityShare(args[0]!, statisticsOf);
    case '<>':
      return 1 - equalityShare(args[0]!, statisticsOf);
    case 'in':
      return Math.min(0.9, (args.length - 1) * equalityShare(args[0]!, statisticsOf));
    case 'isnull':
      return GUESSES.isNull;
    case 'isnotnull':
      return 1 - GUESSES.isNull;
    default:
      return measuredShare(condition, statisticsOf) ?? GUESSES.bound;
  }
}
