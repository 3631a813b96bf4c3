import type { EncodedPart } from '../format.ts';
import type { Batch } from '../../columns/batch.ts';
import type { ByteRanges } from '../../columns/byte-ranges.ts';
import { ByteWriter } from '../binary/byte-writer.ts';
import type { Transform } from '../codecs/codec.ts';
import type { GroupEncoder } from '../binary/grouping-writer.ts';
import { hadoopCompressor, SYNC_ESCAPE, writeHadoopText } from '../binary/hadoop.ts';
import { createSync } from '../binary/sync.ts';
import type { RowEncoder } from '../row-codec.ts';
import { BYTES_CLASS, TEXT_CLASS, VERSION } from './reader.ts';

/** Hive's keys are empty, and so consist of their length. */
const KEY_BYTES = 4;
const SYNC_INTERVAL_BYTES = 100_000;
const BLOCK_BYTES = 1_000_000;

export class SequenceFileEncoder implements GroupEncoder {
  readonly header: Uint8Array;
  readonly #sync = createSync();
  readonly #encodeRows: RowEncoder;
  readonly #valueClass: string;
  readonly #compress: Transform | undefined;
  readonly #inBlocks: boolean;

  constructor(properties: ReadonlyMap<string, string>, encodeRows: RowEncoder, valueClass: string) {
    const unit = properties.get('mapreduce.output.fileoutputformat.compress.type')?.toUpperCase();
    const codec = unit === 'NONE' ? undefined : hadoopCompressor(properties);
    this.#encodeRows = encodeRows;
    this.#valueClass = valueClass;
    this.#compress = codec?.compress;
    this.#inBlocks = codec !== undefined && unit === 'BLOCK';

    const out = new ByteWriter().text('SEQ').byte(VERSION);
    writeHadoopText(out, BYTES_CLASS);
    writeHadoopText(out, valueClass);
    out.byte(Number(codec !== undefined)).byte(Number(this.#inBlocks));
    if (codec) writeHadoopText(out, codec.name);
    this.header = out.int32(0).bytes(this.#sync).written;
  }

  group(rows: Batch): EncodedPart {
    const records = this.#encodeRows(rows);
    const out = new ByteWriter();
    for (let row = 0; row < records.length; ) {
      out.int32(SYNC_ESCAPE).bytes(this.#sync);
      row = this.#inBlocks ? this.#block(out, records, row) : this.#records(out, records, row);
    }
    return { bytes: out.written };
  }

  #value(out: ByteWriter, records: ByteRanges, row: number): ByteWriter {
    const length = records.ends[row]! - records.starts[row]!;
    return (this.#valueClass === TEXT_CLASS ? out.vlong(length) : out.int32(length)).range(records, row);
  }

  /** Writes records from `row` on until a sync marker is due, and returns the next row. */
  #records(out: ByteWriter, records: ByteRanges, row: number): number {
    for (const limit = out.length + SYNC_INTERVAL_BYTES; row < records.length && out.length < limit; row++) {
      const lengthAt = out.length;
      const keyAt = out.int32(0).int32(KEY_BYTES).length;
      out.int32(0);
      if (this.#compress) out.bytes(this.#compress(this.#value(new ByteWriter(), records, row).written));
      else this.#value(out, records, row);
      out.patchInt32(lengthAt, out.length - keyAt);
    }
    return row;
  }

  /** Writes one block from `first` on, and returns the next row. */
  #block(out: ByteWriter, records: ByteRanges, first: number): number {
    const [lengths, values] = [new ByteWriter(), new ByteWriter()];
    let count = 0;
    for (; first + count < records.length && values.length < BLOCK_BYTES; count++) {
      const start = values.length;
      lengths.vlong(this.#value(values, records, first + count).length - start);
    }
    const [keyLengths, keys] = [new Uint8Array(count).fill(KEY_BYTES), new Uint8Array(count * KEY_BYTES)];
    out.vlong(count);
    for (const part of [keyLengths, keys, lengths.written, values.written].map(this.#compress!)) {
      out.vlong(part.length).bytes(part);
    }
    return first + count;
  }
}
