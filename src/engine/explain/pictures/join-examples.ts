import { valueAt } from '../../columns/vector.ts';
import { compilePredicate } from '../../compiler/evaluate.ts';
import { KeyIndex, sharedKeyType } from '../../execution/keys/key-index.ts';
import type { Join } from '../../plan/plan.ts';
import type { Side } from '../broadcast.ts';
import { inOrderRead, KEYS_SHOWN, ROWS_FOR_EACH_KEY, type Sample } from './sample.ts';

export type BothSides<T> = Readonly<Record<Side, T>>;

/** What happens under one key. Rows are places in the samples. */
export interface JoinExample {
  readonly all: BothSides<readonly number[]>;
  readonly shown: BothSides<readonly number[]>;
  /** The joined pairs of the rows shown. In an outer join, a pair may lack one side. */
  readonly pairs: readonly Partial<BothSides<number>>[];
}

export function keepsUnmatched({ type }: Join, side: Side): boolean {
  return type === side || type === 'full';
}

/** The first keys that both sides have, and one that only each side has. */
function chooseKeys(plan: Join, samples: BothSides<Sample>): BothSides<number[]>[] {
  const index = new KeyIndex(plan.keys.map(({ left, right }) => sharedKeyType(left.type, right.type)));
  const lefts = samples.left.rowsByKey(
    plan.keys.map((key) => key.left),
    index,
  );
  const rights = samples.right.rowsByKey(
    plan.keys.map((key) => key.right),
    index,
  );
  const strictKeys = samples.left.compute(plan.keys.flatMap(({ left, nullSafe }) => (nullSafe ? [] : left)));
  const groups = rights.flatMap((right, id) => {
    const left = lefts[id] ?? [];
    // NULL equals nothing, not even NULL.
    const isNull = left.length > 0 && strictKeys.some((key) => valueAt(key, left[0]!) === null);
    return isNull
      ? [
          { left, right: [] },
          { left: [], right },
        ]
      : [{ left, right }];
  });
  const loners = [
    groups.find(({ left, right }) => left.length > 0 && right.length === 0),
    groups.find(({ left, right }) => left.length === 0 && right.length > 0),
  ].filter((group) => group !== undefined);
  const shared = groups.filter(({ left, right }) => left.length > 0 && right.length > 0);
  return [...shared.slice(0, KEYS_SHOWN - Math.min(1, loners.length)), ...loners];
}

/**
 * Examples in which no row seems to lack a partner that it has: each row shown has either no partner at all, or one
 * that is shown too. The samples must hold a partner of each of their rows that has any.
 */
export function joinExamples(plan: Join, samples: BothSides<Sample>): JoinExample[] {
  const test =
    plan.condition && compilePredicate(plan.condition, [...samples.left.columns, ...samples.right.columns]);

  /** Which of the other side's rows, all of the same key, also meet the rest of ON. */
  function partners(side: Side, row: number, candidates: readonly number[]): readonly number[] {
    if (!test || candidates.length === 0) return candidates;
    const repeated = candidates.map(() => row);
    const [left, right] = side === 'left' ? [repeated, candidates] : [candidates, repeated];
    return Array.from(
      test(samples.left.take(left).beside(samples.right.take(right))),
      (at) => candidates[at]!,
    );
  }

  return chooseKeys(plan, samples).map((all) => {
    const left = all.left.slice(0, ROWS_FOR_EACH_KEY);
    const needed = left.flatMap((row) => partners('left', row, all.right).slice(0, 1));
    const isAlone = (row: number): boolean => partners('right', row, all.left).length === 0;
    const optional = all.right
      .slice(0, ROWS_FOR_EACH_KEY)
      .filter((row) => isAlone(row) || partners('right', row, left).length > 0);
    const right = inOrderRead([...new Set([...needed, ...optional])].slice(0, ROWS_FOR_EACH_KEY));
    const pairs: Partial<BothSides<number>>[] = left.flatMap((row) => {
      const matches = partners('left', row, right).map((partner) => ({ left: row, right: partner }));
      return matches.length === 0 && keepsUnmatched(plan, 'left') ? [{ left: row }] : matches;
    });
    if (keepsUnmatched(plan, 'right')) pairs.push(...right.filter(isAlone).map((row) => ({ right: row })));
    return { all, shown: { left, right }, pairs };
  });
}

/** The example without the rows that are in no joined pair; nothing if no row is left. */
export function productiveRowsOf(example: JoinExample): JoinExample[] {
  const { shown, pairs } = example;
  const productive = (side: Side): number[] =>
    shown[side].filter((row) => pairs.some((pair) => pair[side] === row));
  return pairs.length > 0
    ? [{ ...example, shown: { left: productive('left'), right: productive('right') } }]
    : [];
}
