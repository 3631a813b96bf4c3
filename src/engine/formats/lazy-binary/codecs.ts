import { allocateRanges, type ByteRanges, NULL_END } from '../../columns/byte-ranges.ts';
import { lengthOf, type Vector, valueAt, vectorOf } from '../../columns/vector.ts';
import { executionError } from '../../types/error.ts';
import { type HiveType, isText } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import { ByteReader } from '../binary/byte-reader.ts';
import { byteStringVector } from '../binary/byte-strings.ts';
import { ByteWriter } from '../binary/byte-writer.ts';
import type { CellCodec } from '../rcfile/cell-codec.ts';
import type { RowCodec } from '../row-codec.ts';
import { fieldsReader, type ValueReader, valueReader } from './read-value.ts';
import { fieldsWriter, valueWriter } from './write-value.ts';

/** A cell of no bytes is NULL, so the empty STRING is this byte, with which no UTF-8 starts. */
const EMPTY_STRING = 0xbf;

function readEach({ bytes, starts, ends, length }: ByteRanges, read: ValueReader): Value[] {
  const reader = new ByteReader(bytes);
  const values = new Array<Value>(length);
  for (let i = 0; i < length; i++) {
    values[i] = ends[i]! > starts[i]! ? read(reader.narrow(starts[i]!, ends[i]!)) : null;
  }
  return values;
}

function writeEach(length: number, write: (out: ByteWriter, index: number) => void): ByteRanges {
  const out = new ByteWriter();
  const ranges = allocateRanges(out.written, length);
  for (let i = 0; i < length; i++) {
    ranges.starts[i] = out.length;
    write(out, i);
    ranges.ends[i] = out.length;
  }
  return { ...ranges, bytes: out.written };
}

function decodeTextCells(type: HiveType, cells: ByteRanges): Vector {
  const { bytes, starts } = cells;
  const ends = cells.ends.map((end, i) => {
    if (end === starts[i]) return NULL_END;
    return end === starts[i]! + 1 && bytes[end - 1] === EMPTY_STRING ? end - 1 : end;
  });
  return byteStringVector(type, { ...cells, ends });
}

/** LazyBinaryColumnarSerDe. As in Hive, an empty VARCHAR comes back as NULL, and an empty BINARY is refused. */
export const binaryCells: CellCodec = {
  typed: true,
  decode: (type, cells) =>
    isText(type) ? decodeTextCells(type, cells) : vectorOf(type, readEach(cells, valueReader(type))),
  encode(type, vector) {
    const write = valueWriter(type);
    return writeEach(lengthOf(vector), (out, row) => {
      const value = valueAt(vector, row);
      if (value instanceof Uint8Array && value.length === 0) {
        throw executionError('LazyBinaryColumnarSerde cannot serialize a non-null zero length binary field.');
      }
      if (value === '' && type.kind === 'string') out.byte(EMPTY_STRING);
      else if (value !== null) write(out, value);
    });
  },
};

/** LazyBinarySerDe, which keeps a row as it does a struct. */
export const lazyBinaryCodec: RowCodec = {
  createDecoder({ columns }) {
    const read = fieldsReader(columns);
    return {
      decode(records, wanted) {
        const rows = readEach(records, read) as (Value[] | null)[];
        const vectors = wanted.map((at) =>
          vectorOf(
            columns[at]!.type,
            rows.map((row) => row?.[at] ?? null),
          ),
        );
        return { length: rows.length, vectors };
      },
    };
  },
  createEncoder({ columns }) {
    const write = fieldsWriter(columns);
    return (batch) => {
      const vectors = batch.columns();
      return writeEach(batch.length, (out, row) =>
        write(
          out,
          vectors.map((vector) => valueAt(vector, row)),
        ),
      );
    };
  },
};
