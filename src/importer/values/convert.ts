import type { DateOrder, DecimalMark } from '../../connection/imports.ts';
import {
  fieldParserFor,
  isDateOrTimestamp,
  isFloating,
  isNumeric,
  isText,
  JsonNumber,
  type PrimitiveType,
  type Value,
} from '../../engine/values.ts';
import { type Cell, textOf } from '../chunk.ts';
import { readTime } from './dates.ts';
import { figureOf, readNumber, splitUnit } from './numbers.ts';
import { isMissing } from './text-profile.ts';

/** Gives nothing for a cell that the type cannot hold as it is. */
export type Converter = (cell: Cell) => Value | undefined;

/** How one column spells its values. */
export interface Spelling {
  readonly mark: DecimalMark;
  readonly order: DateOrder;
  /** For years of two digits. */
  readonly firstYear?: number;
  readonly trim: boolean;
  /** JSON can tell empty text from none. */
  readonly keepsEmptyText: boolean;
}

const TRUTHS = new Map([
  ...['true', 'yes', 'y', 't', '1'].map((word) => [word, true] as const),
  ...['false', 'no', 'n', 'f', '0'].map((word) => [word, false] as const),
]);

type TextConverter = (text: string) => Value | undefined;

function numberConverter(type: PrimitiveType, mark: DecimalMark): TextConverter {
  const parse = fieldParserFor(type);
  const scale = type.kind === 'decimal' ? type.scale : 0;
  const lostDecimals = isFloating(type) ? undefined : new RegExp(String.raw`\.\d{${scale}}0*[1-9]`);
  return (text) => {
    // Whoever chooses a number type has asked for a code's leading zeros, or a percent sign, to go.
    const number =
      readNumber(text, mark) ?? readNumber(splitUnit(text)?.figure ?? text.replace(/^\+?0*(?=\d)/, ''), mark);
    return number === undefined || lostDecimals?.test(number) ? undefined : (parse(number) ?? undefined);
  };
}

function timeConverter(type: PrimitiveType, { order, firstYear }: Spelling): TextConverter {
  const parse = fieldParserFor(type);
  return (text) => {
    const time = readTime(text, order, firstYear)?.text;
    const losesClock = type.kind === 'date' && /[1-9]/.test(time?.slice(10) ?? '');
    return time === undefined || losesClock ? undefined : (parse(time) ?? undefined);
  };
}

function valueConverter(type: PrimitiveType, spelling: Spelling): TextConverter {
  if (isNumeric(type)) return numberConverter(type, spelling.mark);
  if (isDateOrTimestamp(type)) return timeConverter(type, spelling);
  if (type.kind === 'boolean') return (text) => TRUTHS.get(text.toLowerCase());
  return () => undefined;
}

function textConverter(type: PrimitiveType, { trim, keepsEmptyText }: Spelling): Converter {
  const parse = fieldParserFor(type);
  return (cell) => {
    if (cell === null) return null;
    const text = trim ? textOf(cell).trim() : textOf(cell);
    if (text === '' && !keepsEmptyText) return null;
    const value = parse(text) as string;
    return value.length < text.trimEnd().length ? undefined : value;
  };
}

export function converterFor(type: PrimitiveType, spelling: Spelling): Converter {
  if (isText(type)) return textConverter(type, spelling);
  const convert = valueConverter(type, spelling);
  return (cell) => {
    if (cell === null) return null;
    const text = cell instanceof JsonNumber ? figureOf(cell) : textOf(cell).trim();
    return convert(text) ?? (isMissing(text) ? null : undefined);
  };
}
