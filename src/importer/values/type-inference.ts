import type { Choice, DateOrder, DecimalMark, ReadOptions } from '../../connection/imports.ts';
import {
  arrayType,
  type HiveType,
  isDateOrTimestamp,
  mapType,
  type PrimitiveType,
  printerFor,
  STRING,
  structType,
  typeName,
  type Value,
} from '../../engine/values.ts';
import type { Cell } from '../chunk.ts';
import { type Findings, previewOf } from '../findings.ts';
import { columnNames } from '../names.ts';
import { shown } from '../refusal.ts';
import { centuryChoices, recentFirstYear } from './centuries.ts';
import { type Converter, converterFor, type Spelling } from './convert.ts';
import { readTime } from './dates.ts';
import { readNumber, splitUnit } from './numbers.ts';
import type { Shape } from './shape.ts';
import { NumberReading, type Reading, type TextProfile, TimeReading } from './text-profile.ts';
import { noteText, noteValues } from './type-notes.ts';

export interface Typed {
  readonly type: HiveType;
  readonly convert: Converter;
}

const ORDER_NAMES = { dmy: 'day first', mdy: 'month first', ymd: 'year first' };

function choiceOf(reading: Reading, text: string): Choice {
  const choice = (name: string, options: ReadOptions, value = ''): Choice => ({
    label: `${name}: ${value}`,
    options,
    preview: previewOf([[text, value]]),
  });
  if (reading instanceof TimeReading) {
    const { order } = reading;
    return choice(ORDER_NAMES[order], { dateOrder: order }, readTime(text, order, recentFirstYear())?.text);
  }
  const { mark } = reading as NumberReading;
  const number = readNumber(splitUnit(text)?.figure ?? text, mark);
  return choice(`decimal ${mark === '.' ? 'point' : 'comma'}`, { decimalMark: mark }, number);
}

function soleOf<T>(values: readonly T[]): T | undefined {
  return new Set(values).size === 1 ? values[0] : undefined;
}

/** Chooses the types of a file's columns. A column that reads two ways follows the options, then the other columns. */
export class TypeInference {
  readonly #findings: Findings;
  readonly #mark?: DecimalMark;
  readonly #order?: DateOrder;
  /** The columns that are read as dates with years of two digits. */
  readonly #shortDates = new Map<string, TimeReading>();

  constructor(shapes: readonly Shape[], findings: Findings) {
    this.#findings = findings;
    const certain = shapes.flatMap(({ text }) => (text?.fitting.length === 1 ? text.fitting : []));
    const marks = certain.filter((reading) => reading instanceof NumberReading).map(({ mark }) => mark);
    const orders = shapes.flatMap(({ text }) => {
      const all = text?.readings.filter((reading) => reading instanceof TimeReading) ?? [];
      return all.length > 1 ? all.filter((reading) => certain.includes(reading)) : [];
    });
    this.#mark = findings.options.decimalMark ?? soleOf(marks);
    this.#order = findings.options.dateOrder ?? soleOf(orders.map(({ order }) => order));
  }

  /** The type that holds everything in the shape. */
  inferred(shape: Shape, name: string): Typed {
    if (shape.isMixed) {
      this.#findings.note(
        'mixed-shapes',
        `${name} holds different kinds of value, so it is kept as JSON text.`,
      );
      return this.#primitive(STRING);
    }
    if (shape.element) return this.#array(shape.element, name);
    if (shape.members)
      return shape.isMap ? this.#map(shape.anyMember!, name) : this.#struct(shape.members, name);
    if (!shape.text) return this.#primitive(STRING);
    const { fitting, missingMark } = shape.text;
    const hasMarks = missingMark && !this.#findings.options.missingAsNull;
    if (fitting.length === 0 || hasMarks || this.#staysText(shape.text, name)) {
      noteText(shape.text, name, this.#findings);
      return this.#primitive(STRING);
    }
    const reading = this.#choose(shape.text, fitting, name);
    noteValues(shape.text, reading, name, this.#findings);
    return this.#primitive(reading.type() as PrimitiveType, reading, name);
  }

  /** A type that the user has chosen, read in the spelling that fits the column best. */
  chosen({ text }: Shape, name: string, type: PrimitiveType): Typed {
    if (!text || ['string', 'varchar', 'char', 'boolean'].includes(type.kind)) return this.#primitive(type);
    const Kind = isDateOrTimestamp(type) ? TimeReading : NumberReading;
    const readings = text.readings.filter((reading) => reading instanceof Kind);
    const most = Math.max(...readings.map(({ fits }) => fits));
    const best = readings.filter(({ fits }) => fits === most);
    return this.#primitive(type, this.#choose(text, best, name), name);
  }

  /** Once every column has its type. No value can tell which century a year of two digits is in. */
  askForCentury(): void {
    const [first] = this.#shortDates;
    if (!first || this.#findings.options.firstYear !== undefined) return;
    const [name, { shortYears }] = first;
    const { text, line } = [...shortYears.values()][0]!;
    this.#findings.ask(
      `In ${name}, ${shown(text)} (${this.#findings.place(line)}) has a year of two digits. Which years does the file span?`,
      centuryChoices([...this.#shortDates.values()]),
    );
  }

  /** What a file states to be text is believed. But among a sheet's numbers, it is often one that was mistyped. */
  #staysText({ statedText, hasStatedValue, fitting }: TextProfile, name: string): boolean {
    const { convertText, format } = this.#findings.options;
    if (!statedText || convertText === 'all' || (convertText === 'mixed' && hasStatedValue)) return false;
    if (convertText !== undefined || format !== 'xlsx' || !hasStatedValue) return true;
    const { text, line } = statedText;
    const type = fitting[0]!.type() as PrimitiveType;
    const converted = this.#primitive(type, fitting[0]).convert(text) ?? null;
    this.#findings.ask(
      `In ${name}, ${shown(text)} (${this.#findings.place(line)}) is stored as text, though other cells are not.`,
      [
        {
          label: 'Convert such text',
          options: { convertText: 'mixed' },
          preview: previewOf([
            [converted === null ? '' : printerFor(type)(converted), typeName(type).toUpperCase()],
          ]),
        },
        {
          label: 'Keep it as text',
          options: { convertText: 'none' },
          preview: previewOf([[text, 'STRING']]),
        },
      ],
    );
    return false;
  }

  #choose({ twoWays }: TextProfile, readings: readonly Reading[], name: string): Reading {
    const first = readings[0]!;
    if (readings.length === 1 || !twoWays) return first;
    const settled = readings.find((reading) =>
      reading instanceof TimeReading
        ? reading.order === this.#order
        : (reading as NumberReading).mark === this.#mark,
    );
    if (settled) return settled;
    const { text, line } = twoWays;
    const isPointUsual =
      first instanceof NumberReading &&
      (text.includes(',') ? /^\W?[$£¥₹]/.test(text) : this.#findings.usesPoints && !first.unit?.match(/€|R/));
    if (isPointUsual) return first;
    const subject =
      first instanceof TimeReading
        ? 'a date with the day or the month first'
        : 'a number with either decimal mark';
    this.#findings.ask(
      `In ${name}, ${shown(text)} (${this.#findings.place(line)}) could be ${subject}, and no other value settles it.`,
      readings.map((reading) => choiceOf(reading, text)),
    );
    return first;
  }

  #primitive(type: PrimitiveType, reading?: Reading, name = ''): Typed {
    if (reading instanceof TimeReading && reading.shortYears.size > 0) this.#shortDates.set(name, reading);
    const { trim = false, format, firstYear = recentFirstYear() } = this.#findings.options;
    const spelling: Spelling = {
      mark: reading instanceof NumberReading ? reading.mark : '.',
      order: reading instanceof TimeReading ? reading.order : 'dmy',
      firstYear,
      trim,
      keepsEmptyText: format === 'JSON',
    };
    return { type, convert: converterFor(type, spelling) };
  }

  #array(element: Shape, name: string): Typed {
    const { type, convert } = this.inferred(element, name);
    return {
      type: arrayType(type),
      convert: (cell) => (Array.isArray(cell) ? cell.map((item) => convert(item) ?? null) : null),
    };
  }

  #map(member: Shape, name: string): Typed {
    const { type, convert } = this.inferred(member, name);
    const entryOf = ([key, value]: [string, Cell]): [string, Value] => [key, convert(value) ?? null];
    return {
      type: mapType(STRING, type),
      convert: (cell) => (cell instanceof Map ? new Map(Array.from(cell, entryOf)) : null),
    };
  }

  #struct(members: ReadonlyMap<string, Shape>, name: string): Typed {
    const names = columnNames([...members.keys()]);
    const fields = Array.from(members, ([key, shape], at) => ({
      key,
      name: names[at]!,
      ...this.inferred(shape, `${name}.${names[at]}`),
    }));
    return {
      type: structType(fields.map((field) => ({ name: field.name, type: field.type }))),
      convert: (cell) =>
        cell instanceof Map ? fields.map(({ key, convert }) => convert(cell.get(key) ?? null) ?? null) : null,
    };
  }
}
