import { type ByteRanges, decodeText } from '../../columns/byte-ranges.ts';
import { findingsAt } from '../finding.ts';
import type { Decoded, FileLayout } from '../format.ts';
import type { LineCodec, LineDecoder } from '../row-codec.ts';
import { cutLines, type FieldTable } from '../text/lines.ts';
import { type Dialect, dialectOf, multiDelimitedDialectOf } from './dialect.ts';
import type { FieldDecoder } from './draft.ts';
import { createFieldDecoder } from './field-decoder.ts';
import { createFieldEncoder } from './field-encoder.ts';
import { cutRecords, fieldAt } from './fields.ts';
import { findIrregularities } from './irregular-lines.ts';
import { joinLines } from './join.ts';

class DelimitedDecoder implements LineDecoder {
  readonly separator: string;
  readonly #layout: FileLayout;
  readonly #dialect: Dialect;
  readonly #fieldDecoders: FieldDecoder[] = [];

  constructor(layout: FileLayout, dialect: Dialect) {
    this.separator = decodeText(dialect.fieldSeparator);
    this.#layout = layout;
    this.#dialect = dialect;
  }

  decode(records: ByteRanges, columns: readonly number[]): Decoded {
    return this.#decodeFields(
      cutRecords(records, this.#dialect.fieldSeparator, this.#dialect.escape),
      columns,
    );
  }

  decodeLines(bytes: Uint8Array, columns: readonly number[]): Decoded | undefined {
    const { fieldSeparator, escape } = this.#dialect;
    if (fieldSeparator.length > 1 || (escape !== undefined && bytes.includes(escape))) return undefined;
    return this.#decodeFields(cutLines(bytes, fieldSeparator[0]!), columns);
  }

  fieldsOf(line: string): string[] {
    const { escape, lastColumnTakesRest } = this.#dialect;
    const last = lastColumnTakesRest ? this.#layout.columns.length - 1 : Infinity;
    const isEscaped = (field: string): boolean => {
      let run = 0;
      while (field.charCodeAt(field.length - 1 - run) === escape) run++;
      return run % 2 === 1;
    };
    const fields: string[] = [];
    for (const piece of line.split(this.separator)) {
      const continues = fields.length > last || isEscaped(fields.at(-1) ?? '');
      fields.push(continues ? fields.pop()! + this.separator + piece : piece);
    }
    return fields;
  }

  #decodeFields(table: FieldTable, columns: readonly number[]): Decoded {
    const { fieldSeparator, lastColumnTakesRest } = this.#dialect;
    const width = this.#layout.columns.length;
    const { findings, broken } = findIrregularities(table, width, fieldSeparator.length, lastColumnTakesRest);
    const vectors = columns.map((column) => {
      const fields = fieldAt(
        table,
        column,
        fieldSeparator.length,
        lastColumnTakesRest && column === width - 1,
      );
      const decode = (this.#fieldDecoders[column] ??= createFieldDecoder(
        this.#layout.columns[column]!.type,
        this.#dialect,
      ));
      const { vector, misfits, cut } = decode(fields);
      const textAt = (row: number): string => decodeText(fields.bytes, fields.starts[row], fields.ends[row]);
      const isWhole = (row: number): boolean => !broken.has(row);
      findings.push(
        ...findingsAt('misfit', misfits.filter(isWhole), textAt, column),
        ...findingsAt('cut', cut.filter(isWhole), textAt, column),
      );
      return vector;
    });
    return { length: table.length, vectors, findings };
  }
}

function codecFor(readDialect: (properties: ReadonlyMap<string, string>) => Dialect): LineCodec {
  return {
    createDecoder: (layout) => new DelimitedDecoder(layout, readDialect(layout.properties)),
    createEncoder(layout) {
      const dialect = readDialect(layout.properties);
      const encoders = layout.columns.map(({ type }) => createFieldEncoder(type, dialect));
      return (batch) =>
        joinLines(
          encoders.map((encode, i) => encode(batch.column(i))),
          dialect.fieldSeparator,
          dialect.nullText,
        );
    },
  };
}

/** LazySimpleSerDe: ROW FORMAT DELIMITED, and the default. */
export const delimitedCodec = codecFor(dialectOf);

export const multiDelimitedCodec = codecFor(multiDelimitedDialectOf);
