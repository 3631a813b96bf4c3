import type { ComparisonOperator } from '../../functions/definition.ts';
import type { Operation } from '../../plan/expression.ts';
import { comparatorFor, compareText } from '../../types/compare.ts';
import { type HiveType, isFloating, isPrimitive, isText } from '../../types/type.ts';
import type { Source } from '../source.ts';
import { emitConnective } from './logic.ts';
import { anyNull, type Emitter, NEVER, type Operand } from './operand.ts';

type Relation = Exclude<ComparisonOperator, '<=>'>;

const SYMBOLS = { '=': '===', '<>': '!==', '<': '<', '<=': '<=', '>': '>', '>=': '>=' };

/** Up to this many candidates, testing each beats a `Set`. */
const [FEW_TEXTS, FEW_NUMBERS] = [3, 12];

/** Whether each value of a type has one form, which `===` and `Set` recognise. */
function hasOneForm(type: HiveType): boolean {
  return isPrimitive(type) && type.kind !== 'binary';
}

/** NaN equals itself and is greater than every number. */
function floatingTest(relation: Relation, a: string, b: string): string {
  switch (relation) {
    case '=':
      return `(${a} !== ${a} ? ${b} !== ${b} : ${a} === ${b})`;
    case '<':
      return `(((${a} === ${a}) | 0) > ((${a} >= ${b}) | 0))`;
    case '>':
      return floatingTest('<', b, a);
    case '<>':
      return `!${floatingTest('=', a, b)}`;
    case '>=':
      return `!${floatingTest('<', a, b)}`;
    case '<=':
      return `!${floatingTest('<', b, a)}`;
  }
}

/** Code for a test of two values, whose answer means nothing if either is NULL. */
function comparisonTest(source: Source, relation: Relation, type: HiveType, a: Operand, b: Operand): string {
  if (isFloating(type)) return floatingTest(relation, a.value, b.value);
  const isMoment = type.kind === 'timestamp' || type.kind === 'interval_day_time';
  const ordersItself = !isText(type) && !(isMoment && (a.wide || b.wide));
  if (hasOneForm(type) && (ordersItself || relation === '=' || relation === '<>')) {
    return `(${a.value} ${SYMBOLS[relation]} ${b.value})`;
  }
  const compare = source.callee(`compare ${type.kind}`, isText(type) ? compareText : comparatorFor(type));
  return `(!${anyNull([a, b])} && ${compare}(${a.value}, ${b.value}) ${SYMBOLS[relation]} 0)`;
}

function compare(
  source: Source,
  operator: ComparisonOperator,
  type: HiveType,
  a: Operand,
  b: Operand,
): Operand {
  const isNull = anyNull([a, b]);
  if (operator !== '<=>') {
    const value = source.define(comparisonTest(source, operator, type, a, b));
    return { value, isNull: isNull === NEVER ? NEVER : source.define(isNull), wide: false };
  }
  const equal = comparisonTest(source, '=', type, a, b);
  return {
    value: source.define(`${isNull} ? ${a.isNull} && ${b.isNull} : ${equal}`),
    isNull: NEVER,
    wide: false,
  };
}

export function emitComparison(emitter: Emitter, { operator, args }: Operation): Operand {
  const [a, b] = args.map((argument) => emitter.emit(argument));
  return compare(emitter.source, operator as ComparisonOperator, args[0]!.type, a!, b!);
}

export function emitIn(emitter: Emitter, { args }: Operation): Operand {
  const { source } = emitter;
  const { type } = args[0]!;
  const needle = emitter.emit(args[0]!);
  const candidates = args.slice(1);
  if (!hasOneForm(type) || !candidates.every((each) => each.kind === 'literal')) {
    return emitConnective(source, 'or', candidates, (each) =>
      compare(source, '=', type, needle, emitter.emit(each)),
    );
  }
  const present = candidates.filter(({ value }) => value !== null);
  const tests = (): string[] =>
    present.map((each) => comparisonTest(source, '=', type, needle, emitter.emit(each)));
  const found = source.define(
    present.length <= (isText(type) ? FEW_TEXTS : FEW_NUMBERS)
      ? `(${['0', ...tests()].join(' | ')}) === 1`
      : `${source.constant(new Set(present.map(({ value }) => value)))}.has(${needle.value})`,
  );
  // A NULL among the candidates might have been the value.
  const isNull = present.length < candidates.length ? `(${needle.isNull} || !${found})` : needle.isNull;
  return { value: found, isNull, wide: false };
}
