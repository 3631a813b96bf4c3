import { parseError } from '../parse-error.ts';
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
import type {
  ExpressionNode,
  GroupBy,
  Ordering,
  Select,
  SelectItem,
  Source,
  TransformClause,
} from '../tree/query.ts';
import { expression, expressionList, keyList, withoutRow } from './expression.ts';
import { stringLiteral, text, wholeNumber } from './literals.ts';
import { at } from './lookahead.ts';
import { name, nameList, startsAlias } from './names.ts';
import { selection } from './primary.ts';
import { fromSource, lateralViews, withLateralViews } from './source.ts';
import { rowFormat } from './storage.ts';
import { type } from './types.ts';
import { orderList, windowSpecification } from './window.ts';

const item: Production<SelectItem> = rule('select item', () => {
  const single = name.map((alias) => [alias]);

  return sequence({
    expression: selection,
    aliases: withDefault(choice(after('AS', choice(nameList, single)), single).when(startsAlias), []),
  }).map((found, input) => {
    const [alias] = found.aliases;
    if (!alias || found.expression.kind !== 'star') return found;
    const explanation = '* stands for several columns, so it takes no alias. Is FROM or a comma missing?';
    throw parseError(input.text, alias.span, `missing EOF at '${alias.written}' near '*'`, explanation);
  });
});

const transform: Production<TransformClause> = rule('transform clause', () => {
  const columns = list(
    sequence(
      { name, type: optional(type) },
      clause(
        'COMMENT',
        text.map(() => undefined),
      ),
    ),
  );
  return sequence(
    { inputFormat: optional(rowFormat) },
    clause(
      'RECORDWRITER',
      text.map(() => undefined),
    ),
    'USING',
    {
      command: stringLiteral,
      columns: clause('AS', choice(parenthesized(columns), columns)),
      outputFormat: optional(rowFormat),
    },
    clause(
      'RECORDREADER',
      text.map(() => undefined),
    ),
  );
});

type Head = Pick<Select, 'distinct' | 'items' | 'transform' | 'hint' | 'span'>;

const head: Production<Head> = rule('select clause', () => {
  const items = list(item);
  return choice(
    sequence('SELECT TRANSFORM (', { items }, ')', { transform }),
    sequence('SELECT', { distinct: withDefault(oneOf({ DISTINCT: true, ALL: false }), false), items }),
    sequence(choice('MAP', 'REDUCE'), { items, transform }),
  ).map((found, { comments }) => {
    const hint = comments.find(
      ({ startOffset, image }) =>
        startOffset > found.span.start && startOffset < found.items[0]!.span.start && image.startsWith('/*+'),
    );
    return { distinct: false, ...found, hint: hint?.image.slice(3, -2).trim() };
  });
});

const groupBy: Production<GroupBy> = rule('group by clause', () => {
  const none = oneOf({ '( )': [] });
  const set = choice(
    none,
    expression.map((key): readonly ExpressionNode[] => withoutRow([key])),
  );
  const sets = after('GROUPING SETS', parenthesized(list(set)));
  const modifier = oneOf({ ROLLUP: 'rollup', CUBE: 'cube' });
  return after(
    'GROUP BY',
    choice(
      sequence({ modifier, keys: expressionList }).when(at(2, '(')),
      sequence({ sets }).map((found) => ({ ...found, keys: [] })),
      sequence({ keys: choice(none, keyList), modifier: clause('WITH', modifier), sets: optional(sets) }),
    ),
  );
});

const limit = sequence({
  first: wholeNumber,
  count: clause(',', wholeNumber),
  offset: clause('OFFSET', wholeNumber),
}).map(({ first, count, offset = 0 }) =>
  count === undefined ? { offset, count: first } : { offset: first, count },
);

export const ordering: Production<Ordering> = rule('ordering clause', () =>
  sequence({
    orderBy: clause('ORDER BY', orderList),
    clusterBy: clause('CLUSTER BY', keyList),
    distributeBy: clause('DISTRIBUTE BY', keyList),
    sortBy: clause('SORT BY', orderList),
    limit: clause('LIMIT', limit),
  }),
);

type Tail = Pick<Select, 'where' | 'groupBy' | 'having' | 'windows' | 'qualify'>;

const tail: Production<Tail> = rule('query', () =>
  sequence({
    where: clause('WHERE', expression),
    groupBy: optional(groupBy),
    having: clause('HAVING', expression),
    windows: withDefault(
      after('WINDOW', list(sequence({ name }, 'AS', { specification: windowSpecification }))),
      [],
    ),
    qualify: clause('QUALIFY', expression),
  }),
);

export const select: Production<Select> = rule('select statement', () =>
  sequence(head, { from: clause('FROM', fromSource) }, tail).map((found) => ({ kind: 'select', ...found })),
);

/** A SELECT whose FROM came before it, and may serve several. */
export const selectAfterFrom: Production<(from: Source) => Select> = rule('select body', () =>
  sequence(head, { views: lateralViews }, tail).map(({ views, ...found }) => (from) => ({
    kind: 'select',
    ...found,
    from: withLateralViews(from, views),
  })),
);
