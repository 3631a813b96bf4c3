import { type ByteRanges, decodeText } from '../../columns/byte-ranges.ts';

import type { Finding } from '../finding.ts';
import type { Decoded, FileLayout } from '../format.ts';
import type { LineCodec, LineDecoder } from '../row-codec.ts';
import type { Fields } from '../sniffer/fields.ts';
import { cutLines, type FieldTable } from '../text/cut-lines.ts';
import { type Dialect, dialectOf, multiDelimitedDialectOf } from './dialect.ts';
import { columnDecoders } from './column-decoders.ts';
import { createFieldDecoder } from './field-decoder.ts';
import { createFieldEncoder } from './field-encoder.ts';
import { cutRecords, fieldAt } from './fields.ts';
import { findIrregularities } from './irregular-lines.ts';
import { joinLines } from './join.ts';
import { examineParts } from './part-separators.ts';

class DelimitedDecoder implements LineDecoder {
  readonly separator: string;
  readonly #layout: FileLayout;
  readonly #dialect: Dialect;
  readonly #decodeColumns: ReturnType<typeof columnDecoders>;

  constructor(layout: FileLayout, dialect: Dialect) {
    this.separator = decodeText(dialect.fieldSeparator);
    this.#layout = layout;
    this.#dialect = dialect;
    this.#decodeColumns = columnDecoders(layout, (type) => createFieldDecoder(type, dialect));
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

  examineColumns(rows: readonly Fields[]): Finding[] {
    return examineParts(rows, this.#layout.columns, this.#dialect);
  }

  #decodeFields(table: FieldTable, columns: readonly number[]): Decoded {
    const { fieldSeparator, lastColumnTakesRest } = this.#dialect;
    const width = this.#layout.columns.length;
    const fieldsOf = (column: number): ByteRanges =>
      fieldAt(table, column, fieldSeparator.length, lastColumnTakesRest && column === width - 1);
    return this.#decodeColumns(
      { length: table.length, fieldsOf, ...findIrregularities(table, width, this.#dialect) },
      columns,
    );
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
