import type { Span } from '../../types/error.ts';
import type { Input } from '../parser.ts';
import {
  after,
  choice,
  list,
  many,
  node,
  oneOf,
  optional,
  parenthesized,
  type Production,
  rule,
  sequence,
  withDefault,
} from '../production.ts';
import type { CommonTable, Ordering, Query, SetOperation } from '../tree/query.ts';
import { valuesRow } from './expression.ts';
import { name, nameList } from './names.ts';
import { spanning } from './precedence.ts';
import { ordering, select, selectAfterFrom } from './select.ts';
import { fromSource } from './source.ts';

const ORDERING_CLAUSES = ['orderBy', 'clusterBy', 'distributeBy', 'sortBy', 'limit'] as const;

function isOrdered(clauses: Ordering): boolean {
  return ORDERING_CLAUSES.some((key) => clauses[key] !== undefined);
}

/**
 * Adds ORDER BY and LIMIT to a query. One that cannot take them, as in `(... LIMIT 5) ORDER BY a`, is wrapped in a
 * union of one input.
 */
export function ordered(inner: Query, clauses: Ordering, span: Span): Query {
  if (!isOrdered(clauses)) return inner;
  const takesThem = (inner.kind === 'select' || inner.kind === 'set-operation') && !isOrdered(inner);
  if (takesThem) return { ...inner, ...clauses, span };
  return { kind: 'set-operation', operator: 'union', all: true, inputs: [inner], ...clauses, span };
}

type Link = Pick<SetOperation, 'operator' | 'all'> & { readonly input: Query };

function chained(first: Query, links: readonly Link[]): Query {
  let result = first;
  for (let at = 0; at < links.length; ) {
    const { operator, all } = links[at]!;
    const inputs = [result];
    while (links[at]?.operator === operator && links[at]!.all === all) inputs.push(links[at++]!.input);
    result = { kind: 'set-operation', operator, all, inputs, span: spanning(result, inputs.at(-1)!) };
  }
  return result;
}

/**
 * Hive wraps a subquery around each UNION DISTINCT, around the whole, and around that once more for ORDER BY or LIMIT.
 * It numbers them through the statement, and the outermost shows in the names of a result's columns.
 */
function aliased(whole: Query, links: readonly Link[], input: Input): Query {
  if (links.length === 0 || whole.kind !== 'set-operation') return whole;
  const wrapped = links.filter(
    ({ operator, all }, at) => (operator === 'union' && !all) || at === links.length - 1,
  );
  input.unionAliases = (input.unionAliases ?? 0) + wrapped.length + Number(isOrdered(whole));
  return { ...whole, alias: `_u${input.unionAliases}` };
}

const term: Production<Query> = rule('query term', () =>
  choice(
    select,
    sequence('FROM', { from: fromSource, body: selectAfterFrom }).map(({ from, body, span }) => ({
      ...body(from),
      span,
    })),
    node('values', 'VALUES', { rows: list(valuesRow) }),
    parenthesized(query),
  ),
);

export const commonTables: Production<readonly CommonTable[]> = rule('with clause', () =>
  after('WITH', list(sequence({ name, columns: optional(nameList) }, 'AS', { query: parenthesized(query) }))),
);

export function withTables(tables: readonly CommonTable[] | undefined, inner: Query, span: Span): Query {
  return tables ? { kind: 'with', tables, query: inner, span } : inner;
}

export const query: Production<Query> = rule('query expression', () => {
  const link = sequence({
    operator: oneOf({ UNION: 'union', INTERSECT: 'intersect', EXCEPT: 'except', MINUS: 'except' }),
    all: withDefault(oneOf({ ALL: true, DISTINCT: false }), false),
    input: term,
  });
  return sequence({ tables: optional(commonTables), first: term, links: many(link), clauses: ordering })
    .map(({ tables, first, links, clauses, span }, input) =>
      withTables(tables, aliased(ordered(chained(first, links), clauses, span), links, input), span),
    )
    .nested();
});
