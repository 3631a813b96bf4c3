import { HiveError } from '../../engine/errors.ts';
import {
  anyOf,
  type Call,
  type Column,
  comparison,
  type Expression,
  isNull,
  literal,
  not,
} from '../../engine/operators.ts';
import {
  BOOLEAN,
  DOUBLE,
  fieldParserFor,
  type HiveType,
  isDateOrTimestamp,
  isFloating,
  isNumeric,
  isPrimitive,
  isText,
  type PrimitiveType,
  printerFor,
  STRING,
  trimTrailingSpaces,
  type Value,
} from '../../engine/values.ts';
import type { Filter } from '../results.ts';

const MOST_REMEMBERED = 1 << 16;
/** Only the whole word "null" matches NULL, or a search for "l" would bring up every row that has one. */
const NULL_WORD = /^\s*null\s*$/i;

function callOn(column: Column, name: string, type: HiveType, body: (value: Value) => Value): Call {
  return { kind: 'call', name, args: [column], type, body };
}

/** Printing a number or a date costs far more than looking it up, and most of them repeat. */
function remembering(test: (value: Value) => boolean): (value: Value) => boolean {
  const answers = new Map<Value, boolean>();
  return (value) => {
    let answer = answers.get(value);
    if (answer !== undefined) return answer;
    answer = test(value);
    if (answers.size < MOST_REMEMBERED) answers.set(value, answer);
    return answer;
  };
}

/** False where no value of the type could show the text, which spares most columns from a search for a word. */
export function mayShow(type: HiveType, text: string): boolean {
  if (NULL_WORD.test(text)) return true;
  if (isFloating(type)) return /^[-\d.e]+$/i.test(text) || 'nan -infinity'.includes(text.toLowerCase());
  if (isNumeric(type)) return /^[-\d.]+$/.test(text);
  return isDateOrTimestamp(type) ? /^[-\d.: ]+$/.test(text) : true;
}

/** True where the cell, as it is printed, has the text in any letter case. */
export function shows(column: Column, text: string): Expression {
  const pattern = new RegExp(text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'), 'iu');
  const print = printerFor(column.type);
  const test = (value: Value): boolean => pattern.test(print(value));
  const repeats = isPrimitive(column.type) && !isText(column.type);
  const inText = callOn(column, `shows ${text}`, BOOLEAN, repeats ? remembering(test) : test);
  return NULL_WORD.test(text) ? anyOf([isNull(column), inText]) : inText;
}

/** Nothing unless the type holds just what was typed. Hive would read 2.5 as 2, and February 30 as March 1 or 2. */
function readExactly(type: PrimitiveType, text: string): Value {
  const value = fieldParserFor(type)(text);
  if (value === null || isFloating(type)) return value;
  const printed = printerFor(type)(value);
  if (isNumeric(type)) return Number(printed) === Number(text) ? value : null;
  if (type.kind === 'date') return printed === text ? value : null;
  return type.kind !== 'timestamp' || printed.startsWith(text.slice(0, 10)) ? value : null;
}

function exampleOf(type: HiveType): string {
  if (isNumeric(type)) return 'a number such as 1234.5';
  if (type.kind === 'boolean') return 'true or false';
  if (type.kind === 'date') return 'a date such as 2024-12-31';
  return type.kind === 'timestamp' ? 'a time such as 2024-12-31 23:59:00' : 'a value as the column shows it';
}

/** The column and the typed value, as two operands of one type. */
function operands(column: Column, typed: string): [Expression, Expression] {
  const { type } = column;
  if (isText(type)) return [column, literal(type.kind === 'char' ? trimTrailingSpaces(typed) : typed, type)];
  if (!isPrimitive(type) || type.kind === 'binary' || type.kind === 'void')
    return [callOn(column, 'printed', STRING, printerFor(type)), literal(typed, STRING)];
  const value = readExactly(type, typed.trim());
  if (value !== null) return [column, literal(value, type)];
  const number = isNumeric(type) ? readExactly(DOUBLE, typed.trim()) : null;
  if (number !== null) return [{ kind: 'cast', args: [column], type: DOUBLE }, literal(number, DOUBLE)];
  throw new HiveError(`${column.name} cannot be compared with "${typed}". Give ${exampleOf(type)}.`);
}

export function conditionOf({ test, value }: Filter, column: Column): Expression {
  if (test === 'is null') return isNull(column);
  if (test === 'is not null') return not(isNull(column));
  return test === 'contains' ? shows(column, value) : comparison(test, ...operands(column, value));
}
