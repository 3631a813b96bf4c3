/** Each encoder gives the rest of a cell after `<c r="A1`. */

import type { Vector } from '../../engine/batches.ts';
import type { FieldEncoder } from '../../engine/file-formats.ts';
import {
  type HiveType,
  isDateOrTimestamp,
  isFloating,
  isNumeric,
  type Printer,
  type Value,
} from '../../engine/values.ts';
import { exactPrinter, looksLikeFormula, plainEncoder, printingEncoder, surround } from '../cells.ts';
import { NUMBER_DIGITS, STYLE } from './parts.ts';

const NUMBER_END = '</v></c>';
/** Day 0 of a spreadsheet is 1899-12-30. It gets the days before March 1900 wrong, and ends with 9999. */
const DAYS = { epoch: 25_569, first: 61, last: 2_958_465 };
const MICROS_PER_DAY = 86_400e6;

const ENTITIES = new Map([
  ['&', '&amp;'],
  ['<', '&lt;'],
  ['>', '&gt;'],
  ['\r', '&#13;'],
]);

/** What XML cannot hold is spelled `_x0001_`, so text that is already spelled so has its underscore escaped. */
function escapeText(text: string): string {
  return text.replace(
    /[&<>\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[\dA-Fa-f]{4})/g,
    (unit) => ENTITIES.get(unit) ?? `_x${unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
  );
}

/** The quoted style keeps `=1+1` text even after the user has edited the cell. */
export function textCell(text: string, style: number = looksLikeFormula(text) ? STYLE.quoted : 0): string {
  const space = /^\s|\s$|\n/.test(text) ? ' xml:space="preserve"' : '';
  return `"${style ? ` s="${style}"` : ''} t="inlineStr"><is><t${space}>${escapeText(text)}</t></is></c>`;
}

function numberStart(style: number): string {
  return style ? `" s="${style}"><v>` : '"><v>';
}

function numberEncoder(type: HiveType, onInexact: () => void): FieldEncoder {
  const print = exactPrinter(type);
  const scale = type.kind === 'decimal' ? type.scale : 0;
  const start = numberStart(isFloating(type) || scale > NUMBER_DIGITS ? 0 : STYLE.fixed + scale);
  const limit = isFloating(type) ? Infinity : 10 ** NUMBER_DIGITS;
  const isSmall = (value: Value): boolean => Math.abs(Number(value)) < limit;
  // Zeros that only fill the scale are no digits to lose.
  const fits = (value: Value): boolean =>
    isSmall(value) ||
    (scale > 0 &&
      print(value)
        .replace(/\.?0*$/, '')
        .replace(/^-?[0.]*|\./g, '').length <= NUMBER_DIGITS);
  const general = printingEncoder((value) => {
    if (fits(value)) return start + print(value) + NUMBER_END;
    onInexact();
    return textCell(print(value));
  });
  const plain = plainEncoder(type);
  const isPlain = (vector: Vector): boolean => vector.kind === 'numeric' && vector.values.every(isSmall);
  return (vector) => (isPlain(vector) ? surround(start, plain(vector), NUMBER_END) : general(vector));
}

/** A spreadsheet's times are fractions of a day, good to a millisecond. */
function timePrinter(type: HiveType, onInexact: () => void): Printer {
  const print = exactPrinter(type);
  const isDate = type.kind === 'date';
  const start = numberStart(isDate ? STYLE.date : STYLE.timestamp);
  return (value) => {
    const isCoarse = typeof value === 'number' && (isDate || value % 1000 === 0);
    const day = isCoarse ? DAYS.epoch + value / (isDate ? 1 : MICROS_PER_DAY) : NaN;
    if (day >= DAYS.first && day < DAYS.last + 1) return start + day + NUMBER_END;
    onInexact();
    return textCell(print(value));
  };
}

/** A number or time that a spreadsheet would change is written as text, and `onInexact` hears of it. */
export function cellEncoder(type: HiveType, onInexact: () => void): FieldEncoder {
  if (isNumeric(type)) return numberEncoder(type, onInexact);
  if (isDateOrTimestamp(type)) return printingEncoder(timePrinter(type, onInexact));
  if (type.kind === 'boolean') return printingEncoder((value) => `" t="b"><v>${Number(value)}${NUMBER_END}`);
  const print = exactPrinter(type);
  return printingEncoder((value) => textCell(print(value)));
}
