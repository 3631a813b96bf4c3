import type { DateOrder, DecimalMark } from '../../connection/imports.ts';
import { BOOLEAN, DATE, type HiveType, TIMESTAMP } from '../../engine/values.ts';
import { dependsOnOrder, readTime } from './dates.ts';
import { NumberRange, readNumber, splitUnit } from './numbers.ts';

export interface Example {
  readonly text: string;
  readonly line: number;
}

const NULL_WORD = /^(?:null|\\N)$/i;
const MISSING_MARK = /^(?:n\/?a|n\.a\.|none|nil|[-–—?.]|--|#[a-z/0]+[!?]?)$/i;
/** No-break and zero-width spaces, and accents that are characters of their own. */
const LOOKALIKE = /[\u00a0\u200b]|[a-z][\u0300-\u036f]/i;
const ROUNDED = /^\d[.,]\d{1,5}E\+[12]\d$/;
const LONGEST_MARK = 9;
const LONGEST_VALUE = 400;
const QUANTITY =
  /^-?(?:(?:\p{Sc}|[A-Z]{3}\s)\s?-?[\d.,]+|\d[\d.,\s]*(?:[%\p{Sc}]|\s[\p{L}°/]{1,4}|kg|km|cm|mm))$/u;

/** A reading that has failed this often is no longer tried. */
const MAX_MISFITS = 20;

/** Whether trimmed text stands for no value. */
export function isMissing(text: string): boolean {
  const startsWithDigit = text >= '0' && text < ':';
  return (
    text.length <= LONGEST_MARK &&
    !startsWithDigit &&
    (text === '' || NULL_WORD.test(text) || MISSING_MARK.test(text))
  );
}

/** One way to read all the text of a column, and how it has fared. */
export abstract class Reading {
  fits = 0;
  misfits = 0;
  firstMisfit?: Example;

  /** The value as Hive would write it; nothing if the text does not fit. */
  abstract read(text: string, line: number): string | undefined;
  abstract type(): HiveType | undefined;
}

class BooleanReading extends Reading {
  read(text: string): string | undefined {
    return /^(?:true|false)$/i.test(text) ? text : undefined;
  }

  type(): HiveType {
    return BOOLEAN;
  }
}

export class NumberReading extends Reading {
  readonly mark: DecimalMark;
  /** The first number that is not written as Hive would write it. */
  respelt?: Example & { readonly number: string };
  /** The currency or percent sign that every number has; empty if none has one. */
  unit?: string;
  /** A long number as a spreadsheet shows it, and saves it, without its last digits. */
  rounded?: Example;
  readonly #range = new NumberRange();

  constructor(mark: DecimalMark) {
    super();
    this.mark = mark;
  }

  read(text: string, line: number): string | undefined {
    let number = readNumber(text, this.mark);
    const amount = number === undefined ? splitUnit(text) : undefined;
    if (amount) number = readNumber(amount.figure, this.mark);
    const unit = amount?.unit ?? '';
    if (number === undefined || unit !== (this.unit ??= unit)) return undefined;
    if (number !== text) {
      if (!/e/i.test(text)) this.respelt ??= { text, line, number };
      else if (ROUNDED.test(text)) this.rounded ??= { text, line };
    }
    this.#range.add(number);
    return number;
  }

  /** Undefined for percentages: whether 12% is 12 or 0.12 is for the user to say. */
  type(): HiveType | undefined {
    return this.unit === '%' ? undefined : this.#range.type();
  }
}

export class TimeReading extends Reading {
  readonly order: DateOrder;
  zoned?: Example;
  /** The first value with each year of two digits. */
  shortYears = new Map<number, Example>();
  #hasClock = false;

  constructor(order: DateOrder) {
    super();
    this.order = order;
  }

  read(text: string, line: number): string | undefined {
    const time = readTime(text, this.order);
    if (!time) return undefined;
    if (time.hasZone) this.zoned ??= { text, line };
    if (time.shortYear !== undefined && !this.shortYears.has(time.shortYear))
      this.shortYears.set(time.shortYear, { text, line });
    this.#hasClock ||= time.text.length > 10;
    return time.text;
  }

  type(): HiveType {
    return this.#hasClock ? TIMESTAMP : DATE;
  }

  /** The same progress, for another order. */
  fork(order: DateOrder): TimeReading {
    const other = Object.assign(new TimeReading(order), this, {
      order,
      shortYears: new Map(this.shortYears),
    });
    other.#hasClock = this.#hasClock;
    return other;
  }
}

/** What the text of one column could be. Every reading is tried on every value, so that none is lost. */
export class TextProfile {
  readonly readings: Reading[];
  /** The first value that two readings take for different things. */
  twoWays?: Example;
  /** This field and the next few each hold the first example of their kind. */
  value?: Example;
  nullWord?: Example;
  missingMark?: Example;
  padded?: Example;
  lookalike?: Example;
  /** What JSON or a workbook states to be text. */
  statedText?: Example;
  /** Whether it states other values to be numbers, dates or truth values. */
  hasStatedValue = false;
  isAllQuantities = true;
  #live: Reading[];
  /** The orders of a date are one reading until a value tells them apart. */
  #anyOrder: TimeReading | undefined = new TimeReading('dmy');

  constructor() {
    this.readings = [new BooleanReading(), new NumberReading('.'), new NumberReading(','), this.#anyOrder!];
    this.#live = [...this.readings];
  }

  /** The readings that every value fits. */
  get fitting(): Reading[] {
    return this.readings.filter((reading) => reading.fits > 0 && reading.misfits === 0 && reading.type());
  }

  /** `stated` is what the file itself says the value is. The mark of its numbers is a point. */
  add(written: string, line: number, stated?: 'text' | 'number'): void {
    const text = written.trim();
    if (text.length < written.length && text !== '') this.padded ??= { text: written, line };
    if (!this.lookalike && LOOKALIKE.test(text)) this.lookalike = { text, line };
    if (this.#live.length === 0 && !this.isAllQuantities) return;
    if (isMissing(text)) {
      if (stated !== 'text' && NULL_WORD.test(text)) this.nullWord ??= { text, line };
      else if (text !== '' || (stated === 'text' && written === '')) this.missingMark ??= { text, line };
      return;
    }
    this.value ??= { text, line };
    if (stated === 'text') this.statedText ??= { text, line };
    else this.hasStatedValue = true;
    this.isAllQuantities &&= QUANTITY.test(text);
    if (this.#anyOrder && dependsOnOrder(text)) this.#forkOrders(this.#anyOrder);
    this.#tryReadings(text, line, stated === 'number');
  }

  #forkOrders(reading: TimeReading): void {
    this.#anyOrder = undefined;
    const forks = [reading.fork('mdy'), reading.fork('ymd')];
    this.readings.push(...forks);
    this.#live.push(...forks);
  }

  #tryReadings(text: string, line: number, isNumber: boolean): void {
    let agreed: string | undefined;
    for (const reading of this.#live) {
      const isBarred =
        text.length > LONGEST_VALUE ||
        (isNumber && reading instanceof NumberReading && reading.mark === ',' && text.includes('.'));
      const value = isBarred ? undefined : reading.read(text, line);
      if (value === undefined) {
        reading.firstMisfit ??= { text, line };
        if (++reading.misfits > MAX_MISFITS) this.#live = this.#live.filter((other) => other !== reading);
      } else {
        reading.fits++;
        if (reading.misfits === 0 && value !== (agreed ??= value)) this.twoWays ??= { text, line };
      }
    }
  }
}
