import { type ByteRanges, decodeTexts, encodeTexts } from '../../columns/byte-ranges.ts';
import { TextBuilder } from '../../columns/text-builder.ts';
import { type Vector, vectorOf } from '../../columns/vector.ts';
import { encodeUtf8 } from '../../types/bytes.ts';

import { type Json, parseJson } from '../../types/json.ts';
import { isText } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import { dialectOf } from '../delimited/dialect.ts';
import { byEntry } from '../delimited/field-encoder.ts';
import { joinLines } from '../delimited/join.ts';
import { type FindingKind, findingsAt } from '../finding.ts';
import type { Decoded, FileLayout } from '../format.ts';
import { type LineCodec, type LineDecoder, type RowEncoder, serdeError } from '../row-codec.ts';
import { jsonPrinter } from './json-printer.ts';
import {
  JsonMismatch,
  type JsonObject,
  type JsonReader,
  jsonReader,
  jsonText,
  memberFinder,
} from './json-values.ts';

/** What the JSON SerDes do differently. */
interface Flavour {
  readonly nameOf: (key: string) => string;
  /** Whether a line that is no JSON object gives a row of NULLs, and not an error. */
  readonly forgives: (line: string) => boolean;
  readonly malformed: string;
}

const HIVE_FLAVOUR: Flavour = {
  nameOf: (key) => key.toLowerCase(),
  forgives: () => false,
  malformed: 'org.codehaus.jackson.JsonParseException',
};

/** Also reads `mapping.COLUMN`, `dots.in.keys` and `ignore.malformed.json`. */
function openxFlavour({ properties }: FileLayout): Flavour {
  const isOn = (key: string): boolean => properties.get(key)?.toLowerCase() === 'true';
  const mapped = new Map(
    [...properties].flatMap(([property, key]) =>
      property.startsWith('mapping.')
        ? [[key.toLowerCase(), property.slice('mapping.'.length).toLowerCase()] as const]
        : [],
    ),
  );
  return {
    nameOf: (key) =>
      mapped.get(key.toLowerCase()) ?? (isOn('dots.in.keys') ? key.replaceAll('.', '_') : key).toLowerCase(),
    forgives: (line) => isOn('ignore.malformed.json') || line.trim() === '',
    malformed: 'Row is not a valid JSON Object',
  };
}

function parseObject(line: string): JsonObject | undefined {
  const json = parseJson(line);
  return json instanceof Map ? json : undefined;
}

function whyMalformed(line: string): string {
  if (line.trim() === '') return 'A line is empty, and this SerDe wants an object on every line.';
  const hint = /^\s*(\[|\{\s*$)/.test(line)
    ? ' The file seems to be one JSON document; Hive wants each row as one object on one line.'
    : '';
  return `This line is not one whole JSON object: ${line.slice(0, 200)}${hint && '\n'}${hint.trim()}`;
}

interface Misfit {
  readonly text: string;
  readonly kind: FindingKind;
}

class JsonDecoder implements LineDecoder {
  readonly #layout: FileLayout;
  readonly #flavour: Flavour;
  readonly #membersOf: (object: JsonObject) => (Json | undefined)[];
  readonly #readers: JsonReader[];
  readonly #builders: TextBuilder[] = [];

  #misfit: Misfit | undefined;

  constructor(layout: FileLayout, flavour: Flavour) {
    this.#layout = layout;
    this.#flavour = flavour;
    const options = {
      dialect: dialectOf(layout.properties),
      nameOf: flavour.nameOf,
      onMisfit: (text: string, kind: FindingKind) => (this.#misfit = { text, kind }),
    };
    this.#membersOf = memberFinder(layout.columns, options);
    this.#readers = layout.columns.map(({ type }) => jsonReader(type, options));
  }

  decode(records: ByteRanges, columns: readonly number[]): Decoded {
    const lines = decodeTexts(records).map((line) => line ?? '');
    const unreadable: number[] = [];
    const members = lines.map((line, row) => {
      const object = parseObject(line);
      if (object) return this.#membersOf(object);
      if (!this.#flavour.forgives(line)) throw serdeError(this.#flavour.malformed, whyMalformed(line));
      unreadable.push(row);
      return [];
    });
    const findings = findingsAt('unreadable-line', unreadable, (row) => lines[row]!, {
      detail: 'is not one whole JSON object',
    });
    const vectors = columns.map((column) => {
      const misfits = new Map<number, Misfit>();
      const values = lines.map((line, row) => {
        const value = this.#read(members[row]![column], column, line);
        if (this.#misfit !== undefined) misfits.set(row, this.#misfit);
        return value;
      });
      for (const kind of ['misfit', 'impossible-time'] as const) {
        const rows = [...misfits.keys()].filter((row) => misfits.get(row)!.kind === kind);
        findings.push(...findingsAt(kind, rows, (row) => misfits.get(row)!.text, { column }));
      }
      return this.#vectorOf(column, values);
    });
    return { length: lines.length, vectors, findings };
  }

  fieldsOf(line: string): (string | null)[] {
    const object = parseObject(line);
    return object
      ? Array.from(this.#membersOf(object), (json) =>
          json === undefined || json === null ? null : jsonText(json),
        )
      : [];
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

function createEncoder({ columns }: FileLayout, keyOf: (column: string) => string): RowEncoder {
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

/** Hive's own JsonSerDe, which came from HCatalog. */
export const jsonCodec: LineCodec = {
  createDecoder: (layout) => new JsonDecoder(layout, HIVE_FLAVOUR),
  createEncoder: (layout) => createEncoder(layout, (column) => column),
};

export const openxJsonCodec: LineCodec = {
  createDecoder: (layout) => new JsonDecoder(layout, openxFlavour(layout)),
  createEncoder: (layout) =>
    createEncoder(layout, (column) => layout.properties.get(`mapping.${column}`) ?? column),
};
