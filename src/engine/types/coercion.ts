import { normalizeDecimal } from './exact.ts';
import {
  arrayType,
  type DecimalType,
  decimalType,
  DOUBLE,
  type HiveType,
  isDateOrTimestamp,
  isInstant,
  isNumeric,
  isPointInTime,
  isPrimitive,
  isText,
  mapType,
  MAX_PRECISION,
  partsOf,
  sameType,
  STRING,
  structType,
  TIMESTAMP,
  TYPE_TRAITS,
} from './type.ts';
import type { Exact } from './value.ts';

/** A numeric type's place in the order of widening; 0 for any other type. */
function rankOf({ kind }: HiveType): number {
  return TYPE_TRAITS[kind].rank ?? 0;
}

/** The DECIMAL that stands for a type in decimal arithmetic. */
export function asDecimalType(type: HiveType): DecimalType {
  if (type.kind === 'decimal') return type;
  const digits = TYPE_TRAITS[type.kind].digits;
  return digits ? decimalType(digits, 0) : decimalType(MAX_PRECISION, 18);
}

/** The DECIMAL with just the digits that a value needs. */
export function narrowestDecimal(value: Exact, valueScale: number): DecimalType {
  const [unscaled, scale] = normalizeDecimal(value, valueScale);
  return decimalType(Math.max(String(unscaled).replace('-', '').length, scale), scale);
}

/** Whether Hive converts an argument without being asked. */
export function convertsImplicitly(from: HiveType, to: HiveType): boolean {
  if (from.kind === 'void' || sameType(from, to)) return true;
  if (isText(to)) return isText(from) || isNumeric(from) || isPointInTime(from);
  if (isText(from)) return to.kind === 'double';
  if (isNumeric(from)) return rankOf(from) <= rankOf(to);
  if (isInstant(to)) return isDateOrTimestamp(from);
  return from.kind === 'date' && to.kind === 'timestamp';
}

function widerNumeric(a: HiveType, b: HiveType): HiveType {
  const wider = rankOf(a) > rankOf(b) ? a : b;
  if (wider.kind !== 'decimal') return wider;
  const [x, y] = [asDecimalType(a), asDecimalType(b)];
  const wholeDigits = Math.max(x.precision - x.scale, y.precision - y.scale);
  const scale = Math.min(Math.max(x.scale, y.scale), MAX_PRECISION - wholeDigits);
  return decimalType(wholeDigits + scale, scale);
}

type Unifier = (a: HiveType, b: HiveType) => HiveType | undefined;

function unifyParts(a: HiveType, b: HiveType, unify: Unifier): HiveType | undefined {
  const [left, right] = [partsOf(a), partsOf(b)];
  if (a.kind !== b.kind || left.length !== right.length) return undefined;
  const parts = left.map((part, i) => unify(part, right[i]!));
  if (!parts.every((part) => part !== undefined)) return undefined;
  if (a.kind === 'array') return arrayType(parts[0]!);
  if (a.kind === 'map') return mapType(parts[0]!, parts[1]!);
  if (a.kind === 'struct') return structType(a.fields.map(({ name }, i) => ({ name, type: parts[i]! })));
  return { kind: 'uniontype', members: parts };
}

/** What every rule agrees on: two numbers, two texts, two times, or complex types part by part. */
function unifyAlike(a: HiveType, b: HiveType, unify: Unifier): HiveType | undefined {
  if (b.kind === 'void' || sameType(a, b)) return a;
  if (a.kind === 'void') return b;
  if (!isPrimitive(a) || !isPrimitive(b)) return unifyParts(a, b, unify);
  if (isNumeric(a) && isNumeric(b)) return widerNumeric(a, b);
  if ('length' in a && 'length' in b && a.kind === b.kind) return a.length > b.length ? a : b;
  if (isText(a) && isText(b)) return STRING;
  return isPointInTime(a) && isPointInTime(b) ? ([a, b].find(isInstant) ?? TIMESTAMP) : undefined;
}

/** The type of a column of UNION ALL. Hive 3 does not mix text with numbers or dates here. */
export function unionType(a: HiveType, b: HiveType): HiveType | undefined {
  return unifyAlike(a, b, unionType);
}

/** The type of CASE, IF, COALESCE and an array's elements. Text wins over numbers and dates. */
export function commonType(a: HiveType, b: HiveType): HiveType | undefined {
  const mixesWithText =
    (isText(a) || isText(b)) && convertsImplicitly(a, STRING) && convertsImplicitly(b, STRING);
  return unifyAlike(a, b, commonType) ?? (mixesWithText ? STRING : undefined);
}

/** The type in which two values are compared. Text gives way to a date; beside a number, both become DOUBLE. */
export function comparisonType(a: HiveType, b: HiveType): HiveType | undefined {
  const alike = unifyAlike(a, b, comparisonType);
  if (alike || !isPrimitive(a) || !isPrimitive(b)) return alike;
  const other = isText(a) ? b : isText(b) ? a : undefined;
  if (other && !isNumeric(other) && other.kind !== 'boolean') return other;
  const isQuantity = (type: HiveType): boolean =>
    isNumeric(type) || isText(type) || type.kind === 'boolean' || type.kind === 'timestamp';
  if (isQuantity(a) && isQuantity(b)) return DOUBLE;
  return convertsImplicitly(a, STRING) && convertsImplicitly(b, STRING) ? STRING : undefined;
}

/** Past 38 digits Hive gives up fraction digits to keep the whole part, but never goes below six of them. */
function boundedDecimal(wholeDigits: number, scale: number): DecimalType {
  if (wholeDigits + scale <= MAX_PRECISION) return decimalType(wholeDigits + scale, scale);
  return decimalType(MAX_PRECISION, Math.max(MAX_PRECISION - wholeDigits, Math.min(scale, 6)));
}

type Arithmetic = '+' | '-' | '*' | '/' | '%';

function decimalResult(operator: Arithmetic, a: DecimalType, b: DecimalType): DecimalType {
  const [wholeA, wholeB] = [a.precision - a.scale, b.precision - b.scale];
  switch (operator) {
    case '+':
    case '-':
      return boundedDecimal(Math.max(wholeA, wholeB) + 1, Math.max(a.scale, b.scale));
    case '*':
      return boundedDecimal(wholeA + wholeB + 1, a.scale + b.scale);
    case '/':
      return boundedDecimal(wholeA + b.scale, Math.max(6, a.scale + b.precision + 1));
    case '%':
      return boundedDecimal(Math.min(wholeA, wholeB), Math.max(a.scale, b.scale));
  }
}

/** The result of arithmetic on numbers. Text and a bare NULL count as DOUBLE. */
export function arithmeticType(operator: Arithmetic, a: HiveType, b: HiveType): HiveType | undefined {
  if (![a, b].every((type) => convertsImplicitly(type, DOUBLE))) return undefined;
  if (!isNumeric(a) || !isNumeric(b)) return DOUBLE;
  const wider = widerNumeric(a, b);
  if (wider.kind === 'decimal') return decimalResult(operator, asDecimalType(a), asDecimalType(b));
  return operator === '/' ? DOUBLE : wider;
}
