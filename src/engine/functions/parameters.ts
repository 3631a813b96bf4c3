import { canCast } from '../types/cast.ts';
import { convertsImplicitly } from '../types/coercion.ts';
import {
  BINARY,
  BOOLEAN,
  DATE,
  DOUBLE,
  type HiveType,
  INT,
  isInstant,
  isIntegral,
  isNumeric,
  isPointInTime,
  isPrimitive,
  isText,
  STRING,
  TIMESTAMP,
  typeName,
} from '../types/type.ts';
import type { TextRole } from './definition.ts';

export const WRONG_ARGUMENTS = 10014;
export const WRONG_COUNT = 10015;
export const WRONG_TYPE = 10016;

/** The numbers with which a function refuses a wrong count or type, where they are not the usual ones. */
export interface Refusals {
  readonly count?: number;
  readonly type?: number;
}

export const VAGUE_ON_COUNT: Refusals = { count: WRONG_ARGUMENTS };
export const VAGUE_ON_TYPE: Refusals = { type: WRONG_ARGUMENTS };
export const VAGUE: Refusals = { ...VAGUE_ON_COUNT, ...VAGUE_ON_TYPE };

/** What a function accepts in one position. */
export interface Parameter {
  /** Completes "argument 1 must be ...". */
  readonly expects: string;
  /** The type that an argument is cast to; undefined if it is refused. */
  readonly accept: (type: HiveType) => HiveType | undefined;
  /** Hive's older functions answer every mismatch with "no matching method", which has a number of its own. */
  readonly legacy?: boolean;
  readonly optional?: boolean;
  readonly repeated?: boolean;
  readonly constant?: boolean;
  readonly role?: TextRole;
}

/** A bare NULL and the types that pass `test`, cast to `target` if there is one. */
export function matching(expects: string, test: (type: HiveType) => boolean, target?: HiveType): Parameter {
  return { expects, accept: (type) => (type.kind === 'void' || test(type) ? (target ?? type) : undefined) };
}

/** A parameter of one of Hive's older functions: the first of `targets` that the argument widens to. */
export function implicit(...targets: HiveType[]): Parameter {
  return {
    expects: targets.map((target) => typeName(target).toUpperCase()).join(' or '),
    accept: (type) => targets.find((target) => convertsImplicitly(type, target)),
    legacy: true,
  };
}

export function ofKind(kind: HiveType['kind']): Parameter {
  return {
    expects: `of type ${kind.toUpperCase()}`,
    accept: (type) => (type.kind === kind ? type : undefined),
  };
}

export function either(first: Parameter, second: Parameter): Parameter {
  return {
    ...first,
    expects: [...new Set([first.expects, second.expects])].join(' or '),
    accept: (type) => first.accept(type) ?? second.accept(type),
  };
}

export function optional(parameter: Parameter): Parameter {
  return { ...parameter, optional: true };
}

/** Any number of further arguments, none included. */
export function repeated(parameter: Parameter): Parameter {
  return { ...parameter, optional: true, repeated: true };
}

export function constant(parameter: Parameter): Parameter {
  return { ...parameter, constant: true };
}

export const anything = matching('a value', () => true);
export const primitive = matching('a single value', isPrimitive);
export const condition = matching('BOOLEAN', ({ kind }) => kind === 'boolean', BOOLEAN);
export const text = matching('text', isText, STRING);
export const integer = matching('a whole number', isIntegral, INT);
export const number = matching('a number', isNumeric);
export const binary = matching('BINARY', ({ kind }) => kind === 'binary', BINARY);

/** Any single value, cast. */
export const asText = matching('a single value', isPrimitive, STRING);
export const asInteger = matching('a whole number', (type) => canCast(type, INT), INT);
export const asDouble = matching(
  'a number',
  (type) => convertsImplicitly(type, DOUBLE) || type.kind === 'timestamp',
  DOUBLE,
);

function isTime(type: HiveType): boolean {
  return isText(type) || isPointInTime(type);
}

export const asDate = matching('a date, a timestamp or text', isTime, DATE);
export const asTimestamp = matching('a date, a timestamp or text', isTime, TIMESTAMP);
/** For a function that needs the instant, which a time on the clocks leaves open when they go back. */
export const asTimestampOrInstant: Parameter = {
  ...asTimestamp,
  accept: (type) => (isInstant(type) ? type : asTimestamp.accept(type)),
};

export const arrayOfStructs: Parameter = {
  expects: 'an array of structs',
  accept: (type) => (type.kind === 'array' && type.element.kind === 'struct' ? type : undefined),
};

/** A number as it is, or anything else that `asDouble` takes as a DOUBLE. */
export const quantity: Parameter = {
  ...asDouble,
  accept: (type) => (isNumeric(type) ? type : asDouble.accept(type)),
};
