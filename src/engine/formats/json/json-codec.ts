import { type ByteRanges, decodeTexts, encodeTexts } from '../../columns/byte-ranges.ts';
import { TextBuilder } from '../../columns/text-builder.ts';
import { type Vector, vectorOf } from '../../columns/vector.ts';
import { encodeUtf8 } from '../../types/bytes.ts';
import type { Json } from '../../types/json.ts';
import { isText } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import { dialectOf } from '../delimited/dialect.ts';
import { byEntry } from '../delimited/field-encoder.ts';
import { joinLines } from '../delimited/join.ts';
import { type Example, type FindingKind, findingsAt } from '../finding.ts';
import type { Decoded, FileLayout } from '../format.ts';
import { type LineCodec, type LineDecoder, type RowEncoder, serdeError } from '../row-codec.ts';
import { type Flavour, HIVE_FLAVOUR, type JsonObject, type MemberFinder, malformedLine } from './flavour.ts';
import { jsonPrinter } from './json-printer.ts';
import { JsonMismatch, type JsonReader, jsonReader, jsonText } from './json-values.ts';
import { openxFlavour } from './openx-flavour.ts';

const LINES_SAMPLED = 20;

interface Misfit {
  readonly text: string;
  readonly kind: FindingKind;
}

class JsonDecoder implements LineDecoder {
  readonly #layout: FileLayout;
  readonly #flavour: Flavour;
  readonly #membersOf: MemberFinder;
  readonly #readers: JsonReader[];
  readonly #builders: TextBuilder[] = [];

  #misfit: Misfit | undefined;

  constructor(layout: FileLayout, flavour: Flavour) {
    this.#layout = layout;
    this.#flavour = flavour;
    const options = {
      dialect: dialectOf(layout.properties),
      flavour,
      onMisfit: (text: string, kind: FindingKind) => (this.#misfit = { text, kind }),
    };
    this.#membersOf = flavour.memberFinder(layout.columns);
    this.#readers = layout.columns.map(({ type }) => jsonReader(type, options));
  }

  decode(records: ByteRanges, columns: readonly number[]): Decoded {
    const lines = decodeTexts(records).map((line) => line ?? '');
    const unreadable: number[] = [];
    const members = lines.map((line, row) => {
      const record = this.#flavour.parseRow(line);
      if (typeof record !== 'string') return this.#membersOf(record);
      if (!this.#flavour.forgives(line)) throw malformedLine(line, record);
      unreadable.push(row);
      return [];
    });
    const findings = findingsAt('unreadable-line', unreadable, (row) => lines[row]!, {
      detail: 'is not one whole JSON object',
    });
    const absent = columns.filter((column) => members.every((found) => found[column] === undefined));
    const examples = absent.length > 0 ? this.#unmatchedKeys(lines) : [];
    if (examples.length > 0)
      for (const column of absent)
        findings.push({ kind: 'unmatched-key', column, count: lines.length, examples });
    const vectors = columns.map((column) => {
      const misfits = new Map<number, Misfit>();
      const values = lines.map((line, row) => {
        const value = this.#read(members[row]![column], column, line);
        if (this.#misfit !== undefined) misfits.set(row, this.#misfit);
        return value;
      });
      for (const kind of ['misfit', 'impossible-time', 'respelled-key'] as const) {
        const rows = [...misfits.keys()].filter((row) => misfits.get(row)!.kind === kind);
        findings.push(...findingsAt(kind, rows, (row) => misfits.get(row)!.text, { column }));
      }
      return this.#vectorOf(column, values);
    });
    return { length: lines.length, vectors, findings };
  }

  fieldsOf(line: string): (string | null)[] {
    const record = this.#flavour.parseRow(line);
    if (typeof record === 'string') return [];
    return Array.from(this.#membersOf(record), (json) =>
      json === undefined || json === null ? null : jsonText(json),
    );
  }

  /** The keys of the first lines that no column takes. */
  #unmatchedKeys(lines: readonly string[]): Example[] {
    const records = lines.slice(0, LINES_SAMPLED).map((line) => this.#flavour.parseRow(line));
    const keys = new Set(
      records.flatMap((record) => (record instanceof Map ? [...(record as JsonObject).keys()] : [])),
    );
    return [...keys]
      .filter((key) => this.#membersOf(new Map([[key, '']])).every((member) => member === undefined))
      .map((text) => ({ row: 0, text }));
  }

  #read(json: Json | undefined, column: number, line: string): Value {
    this.#misfit = undefined;
    try {
      return this.#readers[column]!(json);
    } catch (error) {
      if (!(error instanceof JsonMismatch)) throw error;
      const { name } = this.#layout.columns[column]!;
      throw serdeError(
        error.message,
        `The column ${name} does not fit this line: ${line.slice(0, 200)}\nAs a STRING it would take any JSON.`,
      );
    }
  }

  #vectorOf(column: number, values: readonly Value[]): Vector {
    const { type } = this.#layout.columns[column]!;
    if (!isText(type)) return vectorOf(type, values);
    return (this.#builders[column] ??= new TextBuilder()).build(encodeTexts(values as (string | null)[]));
  }
}

function createEncoder({ columns }: FileLayout, { keyOf }: Flavour): RowEncoder {
  const encoders = columns.map(({ name, type }, i) => {
    const print = jsonPrinter(type);
    const [before, after] = [
      `${i === 0 ? '{' : ''}${JSON.stringify(keyOf(name))}:`,
      i === columns.length - 1 ? '}' : '',
    ];
    return byEntry((values) => encodeTexts(values.map((value) => before + print(value) + after)));
  });
  return (batch) =>
    joinLines(
      encoders.map((encode, i) => encode(batch.column(i))),
      encodeUtf8(','),
      new Uint8Array(),
    );
}

function codecOf(flavourOf: (layout: FileLayout) => Flavour): LineCodec {
  return {
    createDecoder: (layout) => new JsonDecoder(layout, flavourOf(layout)),
    createEncoder: (layout) => createEncoder(layout, flavourOf(layout)),
  };
}

export const jsonCodec = codecOf(() => HIVE_FLAVOUR);

export const openxJsonCodec = codecOf(openxFlavour);
