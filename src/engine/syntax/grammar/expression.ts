import {
  after,
  between,
  choice,
  flag,
  list,
  many,
  node,
  oneOf,
  parenthesized,
  type Production,
  rule,
  sequence,
} from '../production.ts';
import type { ExpressionNode } from '../tree/query.ts';
import { literal } from './literals.ts';
import { at, opensQuery } from './lookahead.ts';
import { anyWord } from './names.ts';
import { type Access, nestedQuery } from './nested.ts';
import { callOf, climb, type Operand, type Operator, spanning, type Step } from './precedence.ts';
import { primary } from './primary.ts';

const not = choice('NOT', '!');

const sign = sequence({ name: oneOf({ '-': '-', '+': '+', '~': '~' }) });

const symbol = oneOf({
  AND: 'and',
  OR: 'or',
  '=': '=',
  '==': '=',
  '<>': '<>',
  '!=': '<>',
  '<=>': '<=>',
  '<': '<',
  '<=': '<=',
  '>': '>',
  '>=': '>=',
  '+': '+',
  '-': '-',
  '*': '*',
  '/': '/',
  '%': '%',
  DIV: 'div',
  '||': 'concat',
  '&': '&',
  '|': '|',
  '^': '^',
});

/** The `[index]` and `.field` that follow a value. */
export function accessors(): Production<Access> {
  const accessor = choice(
    sequence({ index: between('[', expression, ']') }).map(
      ({ index, span }): Access =>
        (target) =>
          callOf({ name: 'index', span }, [target, index], spanning(target, { span })),
    ),
    after('.', anyWord).map(
      (name): Access =>
        (target) => ({ kind: 'field', target, name, span: spanning(target, name) }),
    ),
  );
  return many(accessor).map((all) => (base) => all.reduce((target, access) => access(target), base));
}

const operand: Production<Operand> = rule('operand', () =>
  sequence({
    nots: many(sequence({ name: not.map(() => 'not') })),
    signs: many(sign),
    base: primary,
    access: accessors(),
  }).map(({ nots, signs, base, access }) => ({
    nots,
    value: signs.reduceRight((inner, each) => callOf(each, [inner], spanning(each, inner)), access(base)),
  })),
);

/** An operator that needs no further operand, with the arguments that it brings. */
function postfix({ args = [], ...operator }: Operator & { args?: readonly ExpressionNode[] }): Step {
  return { operator, complete: (left) => callOf(operator, [left, ...args], spanning(left, operator)) };
}

const isTest: Production<Step> = rule('is condition', () =>
  sequence('IS', {
    negated: flag('NOT'),
    test: choice(
      oneOf({ NULL: 'null', UNKNOWN: 'null', TRUE: 'true', FALSE: 'false' }),
      after('DISTINCT FROM', operand),
    ),
  }).map(({ negated, test, span }) =>
    typeof test === 'string'
      ? postfix({ name: `is${negated ? 'not' : ''}${test}`, span })
      : { operator: { name: '<=>', negated: !negated, span }, right: test },
  ),
);

const negatable: Production<Step> = rule('comparison', () =>
  sequence(
    { negated: flag(not) },
    {
      step: choice(
        sequence({ name: oneOf({ 'LIKE ANY': 'likeany', 'LIKE ALL': 'likeall' }), args: expressionList })
          .when((parser) => at(2, 'ANY', 'ALL')(parser) && at(3, '(')(parser))
          .map(postfix),
        sequence({
          operator: sequence({
            name: oneOf({ LIKE: 'like', RLIKE: 'rlike', REGEXP: 'rlike', BETWEEN: 'between' }),
          }),
          right: operand,
        }),
        sequence('IN', { among: choice(parenthesized(nestedQuery).when(opensQuery), expressionList) }).map(
          ({ among, span }): Step => {
            if (Array.isArray(among)) return postfix({ name: 'in', args: among, span });
            return {
              operator: { name: 'in', span },
              complete: (left) => ({
                kind: 'in-subquery',
                operand: left,
                query: among,
                span: spanning(left, { span }),
              }),
            };
          },
        ),
      ),
    },
  ).map(({ negated, step }) => ({ ...step, operator: { ...step.operator, negated } })),
);

const OPPOSITES = { '=': '<>', '<>': '=', '<': '>=', '<=': '>', '>': '<=', '>=': '<' } as const;

/** `> ALL (SELECT ...)` holds unless `<= ANY (SELECT ...)` does. */
const quantified: Production<Step> = rule('quantified comparison', () =>
  sequence({
    name: oneOf({ '=': '=', '<>': '<>', '!=': '<>', '<': '<', '<=': '<=', '>': '>', '>=': '>=' }),
    isAll: oneOf({ ALL: true, ANY: false, SOME: false }),
    among: parenthesized(nestedQuery),
  }).map(({ name, isAll, among, span }, { report }): Step => {
    report({ kind: 'not-in-hive-3', feature: 'quantified-subquery', span });
    const operator = isAll ? OPPOSITES[name] : name;
    return {
      operator: { name, negated: isAll, span },
      complete: (left) => ({
        kind: 'in-subquery',
        operator: operator === '=' ? undefined : operator,
        operand: left,
        query: among,
        span: spanning(left, { span }),
      }),
    };
  }),
);

/** All that follows the first operand of an expression. */
export function furtherSteps(): Production<Step[]> {
  const quantifies = [at(2, 'ALL', 'ANY', 'SOME'), at(3, '('), at(4, 'SELECT', 'WITH')];
  const step = choice(
    quantified.when((parser) => quantifies.every((test) => test(parser))),
    sequence({ operator: sequence({ name: symbol }), right: operand }),
    isTest,
    negatable,
  );
  // In `DEFAULT 0 NOT NULL`, NOT starts the next constraint.
  const [seesNot, seesConstraint] = [at(1, 'NOT'), at(2, 'NULL', 'ENFORCED')];
  return many(step.when((parser) => !(seesNot(parser) && seesConstraint(parser))));
}

export const expression: Production<ExpressionNode> = rule('expression specification', () =>
  sequence({ first: operand, steps: furtherSteps() })
    .map(({ first, steps }, { text }) => climb(first, steps, text))
    .nested(),
);

const endsItem = at(2, ',', ')');

/** Long lists are mostly of plain constants, which need none of the work that operators do. */
const listItem: Production<ExpressionNode> = rule('list item', () =>
  choice(literal.when(endsItem), expression),
);

export const expressionList: Production<ExpressionNode[]> = rule('expression list', () =>
  parenthesized(list(listItem)),
);

/** A value to store, for which DEFAULT may stand. */
export const storedValue: Production<ExpressionNode> = rule('value', () =>
  choice(
    literal.when(endsItem),
    node('default', 'DEFAULT').when((parser) => !at(2, '.')(parser)),
    expression,
  ),
);

/** Hive reads `BY (a, b)` as `BY a, b`. */
export function withoutRow(keys: readonly ExpressionNode[]): readonly ExpressionNode[] {
  const [only] = keys;
  return keys.length === 1 && only?.kind === 'call' && only.name.written === '(' ? only.args : keys;
}

export const keyList: Production<readonly ExpressionNode[]> = rule('key list', () =>
  list(expression).map(withoutRow),
);

export const valuesRow = rule('value row constructor', () => parenthesized(list(storedValue)));
