import { TextSet } from '../../columns/text-set.ts';
import type { ComparisonOperator } from '../../functions/definition.ts';
import type { Expression, Operation } from '../../plan/expression.ts';
import { comparatorFor, compareText } from '../../types/compare.ts';
import { type HiveType, isFloating, isMoment, isPrimitive, isText } from '../../types/type.ts';
import type { Source } from '../source.ts';
import { emitConnective } from './logic.ts';
import { anyNull, type Emitter, NEVER, type Operand } from './operand.ts';

type Relation = Exclude<ComparisonOperator, '<=>'>;

const SYMBOLS = { '=': '===', '<>': '!==', '<': '<', '<=': '<=', '>': '>', '>=': '>=' };

/** Up to this many candidates, testing each beats a `Set`. */
const [FEW_TEXTS, FEW_OTHERS] = [3, 12];

/** Whether equal values of a type are identical in JavaScript, so that `===` and `Set` can compare them. */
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
  const ordersItself = !isText(type) && !(isMoment(type) && (a.wide || b.wide));
  if (hasOneForm(type) && (ordersItself || relation === '=' || relation === '<>')) {
    return `(${a.value} ${SYMBOLS[relation]} ${b.value})`;
  }
  const compare = source.callee(`compare ${type.kind}`, isText(type) ? compareText : comparatorFor(type));
  return `(!${anyNull([a, b])} && ${compare}(${a.value}, ${b.value}) ${SYMBOLS[relation]} 0)`;
}

/** How the operands of a comparison are emitted, and code that tests two of them. */
interface Comparing {
  readonly emit: (operand: Expression) => Operand;
  readonly test: (relation: Relation, a: Operand, b: Operand) => string;
  /** Whether the operands are values as `types/value.ts` holds them. */
  readonly areValues: boolean;
}

function byteTest(relation: Relation, a: Operand, b: Operand): string {
  const test =
    relation === '=' || relation === '<>'
      ? `${relation === '=' ? '' : '!'}${a.value}.equals(${b.value})`
      : `${a.value}.compare(${b.value}) ${SYMBOLS[relation]} 0`;
  return `(!${anyNull([a, b])} && ${test})`;
}

/** Operands are compared in the form that one of them is stored in. */
function comparing(emitter: Emitter, args: readonly Expression[]): Comparing {
  if (args.some((each) => emitter.isBytes(each)))
    return { emit: (each) => emitter.emitBytes(each), test: byteTest, areValues: false };
  const isInt64 = args.some((each) => emitter.isInt64(each));
  return {
    emit: (each) => (isInt64 ? emitter.emitInt64(each) : emitter.emit(each)),
    test: (relation, a, b) => comparisonTest(emitter.source, relation, args[0]!.type, a, b),
    areValues: !isInt64,
  };
}

function compare(
  source: Source,
  operator: ComparisonOperator,
  { test }: Comparing,
  a: Operand,
  b: Operand,
): Operand {
  const isNull = anyNull([a, b]);
  if (operator !== '<=>') {
    const value = source.define(test(operator, a, b));
    return { value, isNull: isNull === NEVER ? NEVER : source.define(isNull), wide: false };
  }
  return {
    value: source.define(`${isNull} ? ${a.isNull} && ${b.isNull} : ${test('=', a, b)}`),
    isNull: NEVER,
    wide: false,
  };
}

export function emitComparison(emitter: Emitter, { operator, args }: Operation): Operand {
  const way = comparing(emitter, args);
  return compare(emitter.source, operator as ComparisonOperator, way, way.emit(args[0]!), way.emit(args[1]!));
}

export function emitIn(emitter: Emitter, { args }: Operation): Operand {
  const { source } = emitter;
  const { type } = args[0]!;
  const candidates = args.slice(1);
  const way = comparing(emitter, args);
  if (!hasOneForm(type) || !candidates.every((each) => each.kind === 'literal')) {
    const needle = way.emit(args[0]!);
    return emitConnective(source, 'or', candidates, (each) =>
      compare(source, '=', way, needle, way.emit(each)),
    );
  }
  const present = candidates.filter(({ value }) => value !== null);
  const areFew = present.length <= (isText(type) && way.areValues ? FEW_TEXTS : FEW_OTHERS);
  const searchesBytes = !areFew && emitter.isBytes(args[0]!);
  const needle = areFew || searchesBytes ? way.emit(args[0]!) : emitter.emit(args[0]!);
  const tests = (): string[] => present.map((each) => way.test('=', needle, way.emit(each)));
  const values = present.map(({ value }) => value);
  const set = (): string =>
    source.constant(
      searchesBytes ? new TextSet(values as string[]) : new Set(values),
      searchesBytes ? 'texts' : 'k',
    );
  const found = source.define(
    areFew
      ? `(${['0', ...tests()].join(' | ')}) === 1`
      : `!${needle.isNull} && ${set()}.has(${needle.value})`,
  );
  // A NULL among the candidates might have been the value.
  const isNull = present.length < candidates.length ? `(${needle.isNull} || !${found})` : needle.isNull;
  return { value: found, isNull, wide: false };
}
