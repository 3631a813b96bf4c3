import { dialectOf } from '../delimited/dialect.ts';
import { createFieldDecoder } from '../delimited/field-decoder.ts';
import { createFieldEncoder } from '../delimited/field-encoder.ts';
import { joinLines } from '../delimited/join.ts';
import type { CellCodec } from './cell-codec.ts';

/** ColumnarSerDe, whose cells are the fields of delimited text. */
export const textCells: CellCodec = {
  typed: false,
  decode: (type, cells, properties) => createFieldDecoder(type, dialectOf(properties))(cells).vector,
  encode(type, vector, properties) {
    const dialect = dialectOf(properties);
    // A line of one field spells out its NULL.
    return joinLines([createFieldEncoder(type, dialect)(vector)], dialect.fieldSeparator, dialect.nullText);
  },
};
