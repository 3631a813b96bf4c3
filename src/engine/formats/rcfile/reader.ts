import { constantVector, type Vector } from '../../columns/vector.ts';
import { parseType } from '../../types/parse-type.ts';
import { type HiveType, typeName } from '../../types/type.ts';
import { ByteReader } from '../binary/byte-reader.ts';
import { consecutiveRanges } from '../binary/byte-strings.ts';
import { unchanged } from '../codecs/codecs.ts';
import { checkedCount, Damage, ensure } from '../binary/damage.ts';
import { loadHadoopDecompressor, readHadoopMetadata, readHadoopText, skipSync } from '../binary/hadoop.ts';
import { parseAt, readSync } from '../binary/sync.ts';
import type { FileLayout, FileReader, FileSource } from '../format.ts';
import type { CellCodec } from './cell-codec.ts';
import { textCells } from './text-cells.ts';

export const COLUMN_COUNT_KEY = 'hive.io.rcfile.column.number';

/** Hive records no types, and so misreads a file once a column's type has changed. We note them, under these keys. */
export function typeKey(column: number): string {
  return `skep.column.type.${column}`;
}

interface Header {
  readonly codecClass: string | undefined;
  readonly columnCount: number;
  readonly metadata: ReadonlyMap<string, string>;
  readonly sync: Uint8Array;
}

/** A row group is a key, which has the length of every cell, and then the cells of each column. */
interface RowGroup {
  readonly keyStart: number;
  readonly keyEnd: number;
}

interface StoredColumn {
  readonly start: number;
  readonly end: number;
  readonly lengths: Uint8Array;
}

function parseHeader(reader: ByteReader): Header {
  // The first RCFiles had the header of a SequenceFile: two class names, and a flag for block compression.
  const original = reader.text(4).startsWith('SEQ');
  for (let names = original ? 2 : 0; names > 0; names--) readHadoopText(reader);
  const compressed = reader.byte() !== 0;
  if (original) reader.byte();
  const codecClass = compressed ? readHadoopText(reader) : undefined;
  const metadata = readHadoopMetadata(reader);
  const columnCount = Number(metadata.get(COLUMN_COUNT_KEY));
  ensure(columnCount >= 0, 'it does not say how many columns it has');
  return { codecClass, columnCount, metadata, sync: readSync(reader) };
}

async function listRowGroups(file: FileSource, sync: Uint8Array, start: number): Promise<RowGroup[]> {
  const parseLengths = (reader: ByteReader): Record<'record' | 'key' | 'storedKey', number> => {
    skipSync(reader, sync);
    return { record: reader.int32(), key: reader.int32(), storedKey: reader.int32() };
  };
  const groups: RowGroup[] = [];
  while (start < file.size) {
    const { record, key, storedKey, end } = await parseAt(file, start, parseLengths);
    start = end + storedKey + record - key;
    ensure(storedKey >= 0 && record >= key && start <= file.size, 'it is shorter than it claims');
    groups.push({ keyStart: end, keyEnd: end + storedKey });
  }
  return groups;
}

function parseKey(
  key: ByteReader,
  columnCount: number,
  offset: number,
): { length: number; stored: StoredColumn[] } {
  const length = checkedCount(key.vint());
  const stored: StoredColumn[] = [];
  while (stored.length < columnCount) {
    const [storedLength] = [key.vint(), key.vint()];
    stored.push({ start: offset, end: (offset += storedLength), lengths: key.take(key.vint()) });
  }
  return { length, stored };
}

/** A negative number is the complement of how many more times the last length comes. */
function decodeLengths(encoded: Uint8Array, count: number): Int32Array {
  const reader = new ByteReader(encoded);
  const lengths = new Int32Array(count);
  let at = 0;
  while (reader.remaining > 0) {
    const number = reader.vint();
    if (number >= 0) lengths[at++] = number;
    else lengths.fill(lengths[at - 1]!, at, (at += ~number));
  }
  ensure(at === count, 'a column does not have a value for each row');
  return lengths;
}

/** With these, any text survives as a field. */
const ESCAPING = new Map([
  ['escape.delim', '\\'],
  ['serialization.escape.crlf', 'true'],
]);

function writtenType(name: string | undefined, current: HiveType): HiveType {
  try {
    return name === undefined || name === typeName(current) ? current : parseType(name);
  } catch {
    throw new Damage('the type of a column cannot be decoded');
  }
}

export async function openRcFile(
  file: FileSource,
  layout: FileLayout,
  codec: CellCodec,
): Promise<FileReader> {
  const { codecClass, columnCount, metadata, sync, end } = await parseAt(file, 0, parseHeader);
  const decompress = (await loadHadoopDecompressor(codecClass)) ?? unchanged;
  const groups = await listRowGroups(file, sync, end);
  return {
    splitCount: groups.length,
    async read(split, columns) {
      const { keyStart, keyEnd } = groups[split]!;
      const key = new ByteReader(decompress(await file.read(keyStart, keyEnd)));
      const { length, stored } = parseKey(key, columnCount, keyEnd);
      const readColumn = async (at: number): Promise<Vector> => {
        const [{ type }, column] = [layout.columns[at]!, stored[at]];
        if (!column) return constantVector(type, null, length);
        const bytes = await file.read(column.start, column.end);
        const cells = consecutiveRanges(
          bytes.length > 0 ? decompress(bytes) : bytes,
          decodeLengths(column.lengths, length),
        );
        const written = codec.typed ? writtenType(metadata.get(typeKey(at)), type) : type;
        const values = codec.decode(written, cells, layout.properties);
        if (written === type) return values;
        // Hive would misread the bytes. A column whose type has changed is read as if its cells were text.
        return textCells.decode(type, textCells.encode(written, values, ESCAPING), ESCAPING);
      };
      return { length, vectors: await Promise.all(columns.map(readColumn)) };
    },
  };
}
