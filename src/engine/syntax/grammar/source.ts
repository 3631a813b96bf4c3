import { Identifier, PlainName, spanOf, StringLiteral } from '../lexer.ts';
import { parseError } from '../parse-error.ts';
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
  parenthesized,
  type Production,
  rule,
  sequence,
  token,
  withDefault,
} from '../production.ts';
import type { CallNode, ExpressionNode, LateralView, Sample, Select, Source } from '../tree/query.ts';
import { expression, expressionList, valuesRow } from './expression.ts';
import { numberLiteral, properties, wholeNumber } from './literals.ts';
import { at, opensQuery } from './lookahead.ts';
import { alias, name, nameList, optionalAlias, qualifiedName } from './names.ts';
import { nestedQuery } from './nested.ts';
import { callOf, spanning } from './precedence.ts';
import { call } from './primary.ts';
import { partitioning } from './window.ts';

const byteLength = token(PlainName).map((word, { text }) => {
  const [, amount, unit] = /^(\d+)([bkmg])$/.exec(word.image.toLowerCase()) ?? [];
  if (unit) return { unit: 'bytes' as const, amount: Number(amount) * 1024 ** 'bkmg'.indexOf(unit) };
  const explanation = 'A sample is BUCKET 1 OUT OF 4, 10 PERCENT, 100 ROWS or a size such as 100M.';
  throw parseError(
    text,
    spanOf(word),
    `cannot recognize input near '${word.image}' in table sample specification`,
    explanation,
  );
});

const sample: Production<Sample> = rule('table sample specification', () =>
  sequence(
    'TABLESAMPLE',
    '(',
    choice(
      sequence({ unit: oneOf({ BUCKET: 'bucket' }), bucket: wholeNumber }, 'OUT OF', {
        outOf: wholeNumber,
        on: withDefault(after('ON', list(expression)), []),
      }),
      sequence({
        amount: numberLiteral.map(({ digits }) => Number(digits)),
        unit: oneOf({ PERCENT: 'percent', ROWS: 'rows' }),
      }),
      byteLength,
    ),
    ')',
  ),
);

const table: Production<Source> = rule('table source', () =>
  node('table', {
    table: qualifiedName,
    properties: optional(properties.when((parser) => parser.sees(2, StringLiteral))),
    sample: optional(sample),
    alias: optionalAlias,
  }),
);

const subquery: Production<Source> = rule('subquery source', () =>
  node('subquery', optional('TABLE'), {
    query: parenthesized(nestedQuery),
    alias: optionalAlias,
    columns: optional(nameList),
  }).map((source, { text }) => {
    if (source.alias) return { ...source, alias: source.alias };
    const { end } = source.span;
    const near = `'${/\w+|\S/.exec(text.slice(end))?.[0] ?? '<EOF>'}'`;
    throw parseError(
      text,
      { start: end - 1, end },
      `cannot recognize input near ${near} in subquery source`,
      'A subquery in FROM needs a name after its closing parenthesis.',
      {
        kind: 'edit',
        label: 'Name it t',
        span: { start: end, end },
        text: ' t',
      },
    );
  }),
);

const NOOP = /^noop(withmap)?(streaming)?$/;
const KNOWN_FUNCTIONS = 'Hive has matchpath, and noop and its kin.';

/** `arg1(value)`: the name counts for nothing. */
const namedArgument = after(name, parenthesized(expression)).when(at(2, '('));

/** `noop(ON t PARTITION BY a ORDER BY b)` and its kin only deal and sort the rows, as a subquery can. */
const partitionedFunction: Production<Source> = rule('partitioned table function', () =>
  sequence(
    { name },
    '( ON',
    { from: joinOperand },
    partitioning(),
    { args: withDefault(list(namedArgument), []) },
    ')',
    { alias: optionalAlias },
  )
    .map(
      ({ name: called, from, partitionBy, orderBy, args, alias: given = called, span }, { text }): Source => {
        if (called.text === 'matchpath')
          return { kind: 'matchpath', input: from, partitionBy, orderBy, args, alias: given, span };
        if (!NOOP.test(called.text))
          throw parseError(
            text,
            called.span,
            `unknown partitioned table function '${called.written}'`,
            KNOWN_FUNCTIONS,
          );
        const sortBy = [...partitionBy.map((key) => ({ expression: key, descending: false })), ...orderBy];
        const rows: Select = {
          kind: 'select',
          distinct: false,
          items: [{ expression: { kind: 'star', span }, aliases: [], span }],
          from,
          windows: [],
          distributeBy: partitionBy.length > 0 ? partitionBy : undefined,
          sortBy: sortBy.length > 0 ? sortBy : undefined,
          span,
        };
        return { kind: 'subquery', query: rows, alias: given, span };
      },
    )
    .nested(),
);

type Lateral = Omit<LateralView, 'input'>;

/** `LATERAL TABLE(VALUES ...)` is `inline` of an array of its rows. */
const lateralValues: Production<Lateral> = rule('lateral values', () =>
  sequence('TABLE ( VALUES', { rows: list(valuesRow) }, ')', {
    alias,
    columns: withDefault(nameList, []),
  }).map(({ rows, ...view }) => {
    const of = (name: string, args: readonly ExpressionNode[]): CallNode =>
      callOf({ name, span: view.span }, args, view.span);
    const structs = rows.map((row) => of('struct', row));
    return { kind: 'lateral-view', outer: false, call: of('inline', [of('array', structs)]), ...view };
  }),
);

export const lateralViews: Production<Lateral[]> = rule('lateral view', () => {
  const view = node('lateral-view', 'VIEW', {
    outer: flag('OUTER'),
    call,
    alias: name,
    columns: withDefault(after('AS', list(name)), []),
  });
  return many(
    after(choice('LATERAL', ', LATERAL'), choice(view, lateralValues)).when((parser) =>
      at(at(1, ',')(parser) ? 2 : 1, 'LATERAL')(parser),
    ),
  );
});

export function withLateralViews(source: Source, views: readonly Lateral[]): Source {
  return views.reduce<Source>((input, view) => ({ ...view, input, span: spanning(input, view) }), source);
}

export const joinOperand: Production<Source> = rule('join source', () =>
  sequence({
    source: choice(
      subquery.when((parser) => (at(1, 'TABLE')(parser) ? at(2, '(')(parser) : opensQuery(parser))),
      parenthesized(fromSource).nested(),
      partitionedFunction.when((parser) => at(2, '(')(parser) && at(3, 'ON')(parser)),
      table,
    ),
    views: lateralViews,
  }).map(({ source, views }) => withLateralViews(source, views)),
);

const joinType = oneOf({
  ',': 'cross',
  JOIN: 'inner',
  'INNER JOIN': 'inner',
  'CROSS JOIN': 'cross',
  'LEFT JOIN': 'left',
  'LEFT OUTER JOIN': 'left',
  'LEFT SEMI JOIN': 'semi',
  'LEFT ANTI JOIN': 'anti',
  'ANTI JOIN': 'anti',
  'RIGHT JOIN': 'right',
  'RIGHT OUTER JOIN': 'right',
  'FULL JOIN': 'full',
  'FULL OUTER JOIN': 'full',
});

const uniqueJoin: Production<Source> = rule('unique join', () =>
  node('unique-join', 'UNIQUEJOIN', {
    inputs: list(sequence({ preserve: flag('PRESERVE'), source: table, keys: expressionList })),
  }),
);

export const fromSource: Production<Source> = rule('from source', () => {
  const join = node('join', {
    type: joinType,
    right: joinOperand,
    on: clause('ON', expression),
    using: clause('USING', nameList),
    views: lateralViews,
  });
  const joined = sequence({ first: joinOperand, joins: many(join) }).map(({ first, joins }) =>
    joins.reduce<Source>(
      (left, { views, ...next }) => withLateralViews({ ...next, left, span: spanning(left, next) }, views),
      first,
    ),
  );
  return choice(
    uniqueJoin.when((parser) => parser.sees(2, Identifier)),
    joined,
  );
});
