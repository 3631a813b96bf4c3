import type { ColumnMetaData, RowGroup } from 'hyparquet';
import { constantVector, type Vector } from '../../columns/vector.ts';
import type { Exact } from '../../types/value.ts';
import { checkedCount, ensure, Unreadable } from '../binary/damage.ts';
import { convertVector, keepsValues, mapVector, matchFields } from '../binary/evolution.ts';
import { missingColumns } from '../binary/missing-columns.ts';
import { restorerFor } from '../binary/writer-clock.ts';
import { loadDecompressor } from '../codecs/codecs.ts';
import type { Finding } from '../finding.ts';
import type { FileLayout, FileReader, FileSource, StatedFile } from '../format.ts';
import { parquetRetyping } from '../retyping.ts';
import { asDeclared } from './as-declared.ts';
import { CODECS } from './compression.ts';
import { decodeChunk } from './decode-chunk.ts';
import { clockOf, type Footer, readFooter } from './footer.ts';
import { GroupBounds } from './group-bounds.ts';
import { isUnsigned } from './logical-types.ts';
import { assemble, type LeafData } from './nesting.ts';
import { type LeafShape, leavesOf, type Shape } from './shape.ts';

/** Before version 1.2.9, Java's writer left the header of a dictionary page out of a chunk's size. */
const UNCOUNTED_BYTES = 100;

function chunkOf(group: RowGroup, leaf: LeafShape): ColumnMetaData {
  const column = group.columns[leaf.index];
  if (column?.crypto_metadata) throw new Unreadable(`its column ${leaf.path[0]!} is encrypted`);
  if (column?.file_path) throw new Unreadable(`it only describes other files, such as ${column.file_path}`);
  const chunk = column?.meta_data;
  ensure(chunk, 'a row group lacks a column');
  ensure(
    leaf.maxRepetition > 0 || chunk.num_values === group.num_rows,
    'a column does not have a value for each row',
  );
  return chunk;
}

function readChunk(file: FileSource, chunk: ColumnMetaData): Promise<Uint8Array> {
  // Writers give 0 for a page that is absent.
  const offsets = [chunk.dictionary_page_offset, chunk.data_page_offset].map(Number).filter((at) => at > 0);
  const start = offsets.length > 0 ? Math.min(...offsets) : 0;
  const end = start + Number(chunk.total_compressed_size);
  return file.read(start, Math.max(end, Math.min(end + UNCOUNTED_BYTES, file.size)));
}

/** One row group of a file. */
class RowGroupReader {
  readonly length: number;
  readonly #file: FileSource;
  readonly #group: RowGroup;
  readonly #footer: Footer;

  constructor(file: FileSource, footer: Footer, split: number) {
    this.#file = file;
    this.#footer = footer;
    this.#group = footer.metadata.row_groups[split]!;
    this.length = checkedCount(this.#group.num_rows);
  }

  /** `onLost` hears of each unsigned number that is read as signed, and so becomes NULL. */
  async read(shape: Shape, onLost?: (text: string) => void): Promise<Vector> {
    const leaves = await Promise.all(leavesOf(shape).map((leaf) => this.#readLeaf(leaf, onLost)));
    return assemble(shape, leaves, this.length);
  }

  async #readLeaf(leaf: LeafShape, onLost?: (text: string) => void): Promise<LeafData> {
    const chunk = chunkOf(this.#group, leaf);
    const data = decodeChunk(
      await readChunk(this.#file, chunk),
      { ...leaf, type: leaf.conversion?.from ?? leaf.type },
      checkedCount(chunk.num_values),
      await loadDecompressor(CODECS, chunk.codec),
    );
    const convert = leaf.conversion?.convert ?? this.#adjustmentFor(leaf, onLost);
    return { ...data, values: mapVector(data.values, leaf.type, convert) };
  }

  /** What Hive does to a leaf's values besides decoding them. */
  #adjustmentFor(
    { element, type }: LeafShape,
    onLost?: (text: string) => void,
  ): ((value: Exact) => Exact | null) | undefined {
    // Hive has no unsigned types, and gives NULL for a number that has the highest bit set, however wide the column.
    if (isUnsigned(element)) {
      return (value) => {
        if (value >= 0) return value;
        onLost?.(String(BigInt.asUintN(element.type === 'INT32' ? 32 : 64, BigInt(value))));
        return null;
      };
    }
    return restorerFor(type, clockOf(this.#footer, element));
  }
}

export async function openParquet(file: FileSource, layout: FileLayout): Promise<FileReader> {
  const footer = await readFooter(file);
  const byIndex = layout.properties.get('parquet.column.index.access')?.toLowerCase() === 'true';
  const matching = byIndex ? 'position' : 'name';
  const places = matchFields(footer.fields, layout.columns, matching);
  const bounds = new GroupBounds(file, footer);
  return {
    splitCount: footer.metadata.row_groups.length,
    statistics: {
      rows: footer.metadata.row_groups.map((group) => Number(group.num_rows)),
      async bounds(split, at) {
        const [stated, column] = [footer.shapes[places[at]!], layout.columns[at]!];
        const shape = stated && asDeclared(stated, column, matching);
        return shape?.kind === 'leaf' && keepsValues(shape.type, column.type)
          ? bounds.of(split, shape)
          : undefined;
      },
    },
    async read(split, columns) {
      const group = new RowGroupReader(file, footer, split);
      const { length } = group;
      const findings: Finding[] = missingColumns(footer.fields, places, columns, length);
      const readColumn = async (column: number): Promise<Vector> => {
        const { type } = layout.columns[column]!;
        if (places[column]! < 0) return constantVector(type, null, length);
        const shape = asDeclared(footer.shapes[places[column]!]!, layout.columns[column]!, matching);
        const lost: string[] = [];
        const vector = await group.read(shape, (text) => lost.push(text));
        if (lost.length > 0)
          findings.push({
            kind: 'unsigned',
            column,
            count: lost.length,
            examples: [{ row: 0, text: lost[0]! }],
          });
        return convertVector(vector, shape.type, type, matching, parquetRetyping);
      };
      return { length, vectors: await Promise.all(columns.map(readColumn)), findings };
    },
  };
}

export async function openParquetAsStated(file: FileSource): Promise<StatedFile> {
  const footer = await readFooter(file);
  return {
    columns: footer.fields,
    splitCount: footer.metadata.row_groups.length,
    async read(split, columns) {
      const group = new RowGroupReader(file, footer, split);
      const vectors = await Promise.all(columns.map((column) => group.read(footer.shapes[column]!)));
      return { length: group.length, vectors };
    },
  };
}
