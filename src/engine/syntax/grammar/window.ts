import {
  after,
  choice,
  clause,
  list,
  oneOf,
  optional,
  parenthesized,
  type Production,
  rule,
  sequence,
  withDefault,
} from '../production.ts';
import type { FrameNode, OrderItem, WindowSpecification } from '../tree/query.ts';
import { expression, keyList, withoutRow } from './expression.ts';
import { wholeNumber } from './literals.ts';
import { at, opensOrderItems } from './lookahead.ts';
import { name } from './names.ts';
import { descending, nullsOrder } from './storage.ts';

export const orderList: Production<readonly OrderItem[]> = rule('order by clause', () => {
  const written = list(sequence({ expression, descending, nulls: nullsOrder }));
  return choice(parenthesized(written).when(opensOrderItems), written).map((items) =>
    items.length > 1
      ? items
      : withoutRow([items[0]!.expression]).map((key) => ({ ...items[0]!, expression: key })),
  );
});

const bound = choice(
  oneOf({ 'CURRENT ROW': 0 }),
  sequence({
    distance: choice(oneOf({ UNBOUNDED: Infinity }), wholeNumber),
    direction: oneOf({ PRECEDING: -1, FOLLOWING: 1 }),
  }).map(({ distance, direction }) => distance * direction + 0),
);

const frame: Production<FrameNode> = sequence(
  { unit: oneOf({ ROWS: 'rows', RANGE: 'range' }) },
  choice(
    sequence('BETWEEN', { start: bound }, 'AND', { end: bound }),
    bound.map((start) => ({ start, end: 0 })),
  ),
);

type Partitioning = Pick<WindowSpecification, 'partitionBy' | 'orderBy'>;

export function partitioning(): Production<Partitioning> {
  return sequence({
    clusterBy: clause('CLUSTER BY', keyList),
    partitionBy: withDefault(after(choice('PARTITION BY', 'DISTRIBUTE BY'), keyList), []),
    orderBy: withDefault(after(choice('ORDER BY', 'SORT BY'), orderList), []),
  }).map(({ clusterBy, partitionBy, orderBy }) => ({
    partitionBy: clusterBy ?? partitionBy,
    orderBy: clusterBy?.map((key) => ({ expression: key, descending: false })) ?? orderBy,
  }));
}

const startsClause = at(1, 'PARTITION', 'DISTRIBUTE', 'CLUSTER', 'ORDER', 'SORT', 'ROWS', 'RANGE');

export const windowSpecification: Production<WindowSpecification> = rule('window specification', () =>
  choice(
    name.map((base) => ({ base, partitionBy: [], orderBy: [], span: base.span })),
    sequence(
      '(',
      { base: optional(name.when((parser) => !startsClause(parser))) },
      partitioning(),
      { frame: optional(frame) },
      ')',
    ),
  ),
);
