import type { ByteRanges } from '../../columns/byte-ranges.ts';
import { joinBytes } from '../../types/bytes.ts';
import { type Field, typeName } from '../../types/type.ts';
import { ByteWriter } from '../binary/byte-writer.ts';
import { UNCOMPRESSED } from '../codecs/codecs.ts';
import type { GroupEncoder } from '../binary/grouping-writer.ts';
import { hadoopCompressor, SYNC_ESCAPE, writeHadoopText } from '../binary/hadoop.ts';
import { createSync } from '../binary/sync.ts';
import type { FileLayout } from '../format.ts';
import type { CellCodec } from './cell-codec.ts';
import { COLUMN_COUNT_KEY, typeKey } from './reader.ts';

const VERSION = 1;

function encodeLengths({ starts, ends, length: count }: ByteRanges): Uint8Array {
  const out = new ByteWriter();
  for (let first = 0, next = 1; first < count; first = next++) {
    const length = ends[first]! - starts[first]!;
    while (next < count && ends[next]! - starts[next]! === length) next++;
    out.vlong(length);
    if (next - first > 1) out.vlong(~(next - first - 1));
  }
  return out.written;
}

function joinCells(cells: ByteRanges): Uint8Array {
  const out = new ByteWriter();
  for (let i = 0; i < cells.length; i++) out.range(cells, i);
  return out.written;
}

function encodeHeader(
  columns: readonly Field[],
  codecName: string | undefined,
  sync: Uint8Array,
): Uint8Array {
  const out = new ByteWriter()
    .text('RCF')
    .byte(VERSION)
    .byte(Number(codecName !== undefined));
  if (codecName) writeHadoopText(out, codecName);
  const metadata = [
    [COLUMN_COUNT_KEY, String(columns.length)],
    ...columns.map(({ type }, at) => [typeKey(at), typeName(type)]),
  ];
  out.int32(metadata.length);
  for (const text of metadata.flat()) writeHadoopText(out, text);
  return out.bytes(sync).written;
}

export function rcFileEncoder({ columns, properties }: FileLayout, codec: CellCodec): GroupEncoder {
  const sync = createSync();
  const compressor = hadoopCompressor(properties);
  const { compress } = compressor ?? UNCOMPRESSED;
  return {
    header: encodeHeader(columns, compressor?.name, sync),
    group(rows) {
      const key = new ByteWriter().vlong(rows.length);
      const values = columns.map(({ type }, at) => {
        const cells = codec.encode(type, rows.column(at), properties);
        const [bytes, lengths] = [joinCells(cells), encodeLengths(cells)];
        const stored = compress(bytes);
        key.vlong(stored.length).vlong(bytes.length).vlong(lengths.length).bytes(lengths);
        return stored;
      });
      const storedKey = compress(key.written);
      const recordLength = values.reduce((sum, value) => sum + value.length, key.length);
      const head = new ByteWriter()
        .int32(SYNC_ESCAPE)
        .bytes(sync)
        .int32(recordLength)
        .int32(key.length)
        .int32(storedKey.length);
      return { bytes: joinBytes([head.written, storedKey, ...values]) };
    },
  };
}
