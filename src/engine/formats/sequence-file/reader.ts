import { allocateRanges, type ByteRanges } from '../../columns/byte-ranges.ts';
import { joinBytes } from '../../types/bytes.ts';
import { ByteReader } from '../binary/byte-reader.ts';
import type { Transform } from '../codecs/codec.ts';
import { unchanged } from '../codecs/codecs.ts';
import { checkedCount, ensure, Unreadable } from '../binary/damage.ts';
import { loadHadoopDecompressor, readHadoopMetadata, readHadoopText, skipSync } from '../binary/hadoop.ts';
import { parseAt, readSync, splitAtSyncs } from '../binary/sync.ts';
import type { FileReader, FileSource } from '../format.ts';
import type { RowDecoder } from '../row-codec.ts';

export const VERSION = 6;
export const TEXT_CLASS = 'org.apache.hadoop.io.Text';
export const BYTES_CLASS = 'org.apache.hadoop.io.BytesWritable';

interface Header {
  readonly valueClass: string;
  readonly inBlocks: boolean;
  readonly decompress: Transform | undefined;
  readonly sync: Uint8Array;
}

function parseHeader(reader: ByteReader): Omit<Header, 'decompress'> & { codec?: string } {
  const version = reader.take(4)[3];
  if (version !== VERSION) throw new Unreadable(`it has version ${version} of the format, from before 2007`);
  // Hive ignores keys.
  readHadoopText(reader);
  const valueClass = readHadoopText(reader);
  if (valueClass !== TEXT_CLASS && valueClass !== BYTES_CLASS) {
    throw new Unreadable(`its values are of the Java class ${valueClass}, not Text or BytesWritable`);
  }
  const [compressed, inBlocks] = [reader.byte() !== 0, reader.byte() !== 0];
  const codec = compressed ? readHadoopText(reader) : undefined;
  readHadoopMetadata(reader);
  return { valueClass, inBlocks, codec, sync: readSync(reader) };
}

/** Serialised values, each of which starts at one of `offsets` and gives its own length. */
interface Values {
  readonly bytes: Uint8Array;
  readonly offsets: number[];
}

function readRecords(reader: ByteReader, { sync, decompress }: Header): Values {
  const offsets: number[] = [];
  const decompressed: Uint8Array[] = [];
  for (let total = 0; reader.remaining > 0; ) {
    if (skipSync(reader, sync)) continue;
    const [recordLength, keyLength] = [reader.int32(), reader.int32()];
    reader.skip(keyLength);
    if (decompress) {
      offsets.push(total);
      decompressed.push(decompress(reader.take(recordLength - keyLength)));
      total += decompressed.at(-1)!.length;
    } else {
      offsets.push(reader.skip(recordLength - keyLength));
    }
  }
  return { bytes: decompress ? joinBytes(decompressed) : reader.bytes, offsets };
}

/** A block is a count, and four compressed parts: the lengths of the keys, the keys, and the same for values. */
function readBlocks(reader: ByteReader, { sync, decompress = unchanged }: Header): Values {
  const offsets: number[] = [];
  const blocks: Uint8Array[] = [];
  for (let total = 0; reader.remaining > 0; ) {
    if (skipSync(reader, sync)) continue;
    const count = checkedCount(reader.vint());
    const [, , lengthBytes, valueBytes] = Array.from({ length: 4 }, () => reader.take(reader.vint()));
    const lengths = new ByteReader(decompress(lengthBytes!));
    const values = new ByteReader(decompress(valueBytes!));
    for (let i = 0; i < count; i++) offsets.push(total + values.skip(lengths.vint()));
    ensure(values.remaining === 0, 'a block has more values than records');
    blocks.push(values.bytes);
    total += values.offset;
  }
  return { bytes: joinBytes(blocks), offsets };
}

function contentsOf({ bytes, offsets }: Values, valueClass: string): ByteRanges {
  const reader = new ByteReader(bytes);
  const ranges = allocateRanges(bytes, offsets.length);
  for (let i = 0; i < offsets.length; i++) {
    reader.offset = offsets[i]!;
    ranges.starts[i] = reader.skip(valueClass === TEXT_CLASS ? reader.vint() : reader.int32());
    ranges.ends[i] = reader.offset;
  }
  return ranges;
}

export async function openSequenceFile(file: FileSource, decoder: RowDecoder): Promise<FileReader> {
  const parsed = await parseAt(file, 0, parseHeader);
  const header = { ...parsed, decompress: await loadHadoopDecompressor(parsed.codec) };
  const splits = splitAtSyncs(file, header);
  return {
    splitCount: splits.count,
    async read(split, columns) {
      const values = (header.inBlocks ? readBlocks : readRecords)(await splits.read(split), header);
      return decoder.decode(contentsOf(values, header.valueClass), columns);
    },
  };
}
