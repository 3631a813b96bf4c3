import type { Cast, Expression } from '../../plan/expression.ts';
import { casterFor } from '../../types/cast.ts';
import { type HiveType, isIntegral, isText, sameType, TYPE_TRAITS } from '../../types/type.ts';
import { emitInt64AsDouble } from './int64.ts';
import {
  declareResult,
  emitGuardedCall,
  type Emitter,
  mayBeWide,
  narrowTests,
  type Operand,
  receive,
} from './operand.ts';

/** The largest power of ten that a double holds exactly. */
const MAX_EXACT_EXPONENT = 22;

/** The digits before and after the point of an integer or a DECIMAL. */
function digitsOf(type: HiveType): { whole: number; scale: number } | undefined {
  if (type.kind === 'decimal') return { whole: type.precision - type.scale, scale: type.scale };
  return isIntegral(type) ? { whole: TYPE_TRAITS[type.kind].digits!, scale: 0 } : undefined;
}

/** For a cast that keeps every value, the decimal places that it adds. */
function addedScale(from: HiveType, to: HiveType): number | undefined {
  const [source, target] = [digitsOf(from), digitsOf(to)];
  if (!source || !target || (from.kind === 'decimal' && to.kind !== 'decimal')) return undefined;
  return target.whole >= source.whole && target.scale >= source.scale
    ? target.scale - source.scale
    : undefined;
}

/** Whether a cast needs no code, because both types hold each value in the same way. */
function isFreeCast(from: HiveType, to: HiveType): boolean {
  return sameType(from, to) || (isText(from) && to.kind === 'string') || addedScale(from, to) === 0;
}

/** The expression under any casts that change no value. */
export function withoutFreeCasts(expression: Expression): Expression {
  const isFree = expression.kind === 'cast' && isFreeCast(expression.args[0].type, expression.type);
  return isFree ? withoutFreeCasts(expression.args[0]) : expression;
}

/** Code for the cast of a `number`, where one multiplication or division does it. */
function scaling(from: HiveType, to: HiveType, value: string): string | undefined {
  const exponent = to.kind === 'double' ? digitsOf(from)?.scale : addedScale(from, to);
  if (exponent === undefined || exponent > MAX_EXACT_EXPONENT) return undefined;
  if (exponent === 0) return value;
  return `${value} ${to.kind === 'double' ? '/' : '*'} 1e${exponent}`;
}

export function emitCast(emitter: Emitter, cast: Cast): Operand {
  const { type } = cast;
  const [argument] = cast.args;
  const { source } = emitter;
  const from = argument.type;
  if (type.kind === 'double' && from.kind === 'bigint' && emitter.isInt64(argument))
    return emitInt64AsDouble(emitter, argument);
  const operand = emitter.emit(argument);
  if (isFreeCast(from, type)) return operand;
  const inline = scaling(from, type, operand.value);
  if (inline && !operand.wide && !mayBeWide(type)) return { ...operand, value: source.define(inline) };

  const caster = casterFor(from, type);
  const callee = inline ? source.rareCallee(caster) : source.callee(`${from.kind} to ${type.kind}`, caster);
  const call = `${callee}(${operand.value})`;
  if (!inline) return emitGuardedCall(source, type, operand.isNull, call);
  const result = declareResult(source, type, operand.isNull);
  const fits = `Math.abs(${result.value} = ${inline}) <= ${Number.MAX_SAFE_INTEGER}`;
  source.line(
    `if (!${result.isNull} && !(${[...narrowTests([operand]), fits].join(' && ')})) ${receive(result, call)}`,
  );
  return result;
}
