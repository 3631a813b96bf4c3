import { parquetSchema } from 'hyparquet';
import { ByteWriter as LibraryWriter } from 'hyparquet-writer/src/bytewriter.js';
import { writePageHeader } from 'hyparquet-writer/src/datapage.js';
import { writeRleBitPackedHybrid } from 'hyparquet-writer/src/encoding.js';
import { writeMetadata } from 'hyparquet-writer/src/metadata.js';
import type { Batch } from '../../columns/batch.ts';
import { lengthOf, type Vector } from '../../columns/vector.ts';
import { encodeUtf8, joinBytes } from '../../types/bytes.ts';
import { isIntegral, isText } from '../../types/type.ts';
import { ByteWriter, bitLength } from '../binary/byte-writer.ts';
import { chooseCompressor } from '../codecs/codecs.ts';
import { distinctOf } from '../binary/distinct.ts';
import { extremesOfVector, type Ordered } from '../binary/extremes.ts';
import { type GroupEncoder, groupingWriter } from '../binary/grouping-writer.ts';
import { WRITER_ZONE_KEY } from '../binary/writer-clock.ts';
import type { ByteSink, EncodedPart, FileLayout, FileWriter } from '../format.ts';
import { CODECS } from './compression.ts';
import { PROLEPTIC_KEY } from './footer.ts';
import { hiveSchemaOf, type TimestampForm } from './hive-schema.ts';
import { type LeafData, shred } from './nesting.ts';
import { encodePlain } from './plain.ts';
import { type LeafShape, leavesOf, type Shape, shapesOf } from './shape.ts';

// The writer depends on a version of hyparquet of its own, whose types differ from ours.
type FileMetaData = Parameters<typeof writeMetadata>[1];
type PageHeader = Parameters<typeof writePageHeader>[1];
type RowGroup = FileMetaData['row_groups'][number];
type ColumnChunk = RowGroup['columns'][number];
type CompressionCodec = NonNullable<ColumnChunk['meta_data']>['codec'];

const MAGIC = 'PAR1';
/** A column gets a dictionary unless more than this share of its values differ. */
const DICTIONARY_SHARE = 0.5;

interface Page {
  readonly header: Omit<PageHeader, 'compressed_page_size' | 'uncompressed_page_size'>;
  readonly body: Uint8Array;
}

function written(write: (out: LibraryWriter) => void): Uint8Array {
  const out = new LibraryWriter();
  write(out);
  return out.getBytes();
}

function encodeHybrid(values: Uint8Array | Int32Array, width: number): Uint8Array {
  return written((out) => writeRleBitPackedHybrid(out, values, width));
}

/** A dictionary page if it pays, then one data page, of version 1, which every reader knows. */
function encodePages(leaf: LeafShape, data: LeafData): { pages: Page[]; cells: Vector } {
  const body = new ByteWriter();
  for (const [levels, highest] of [
    [data.repetitions, leaf.maxRepetition],
    [data.definitions, leaf.definedAt],
  ] as const) {
    if (highest === 0) continue;
    const runs = encodeHybrid(levels, bitLength(highest));
    body.int32(runs.length, true).bytes(runs);
  }
  const comparable = leaf.type.kind !== 'boolean' && leaf.type.kind !== 'binary' && lengthOf(data.values) > 0;
  const distinct = comparable ? distinctOf(data.values, DICTIONARY_SHARE) : undefined;
  const cells = distinct?.entries ?? data.values;
  const pages: Page[] = [];
  if (distinct) {
    const dictionary_page_header = { num_values: lengthOf(cells), encoding: 'PLAIN_DICTIONARY' } as const;
    pages.push({
      header: { type: 'DICTIONARY_PAGE', dictionary_page_header },
      body: encodePlain(leaf, cells),
    });
    const width = bitLength(lengthOf(cells) - 1) || 1;
    body.byte(width).bytes(encodeHybrid(distinct.ids, width));
  } else {
    body.bytes(encodePlain(leaf, cells));
  }
  const data_page_header = {
    num_values: data.definitions.length,
    encoding: distinct ? 'PLAIN_DICTIONARY' : 'PLAIN',
    definition_level_encoding: 'RLE',
    repetition_level_encoding: 'RLE',
  } as const;
  return {
    pages: [...pages, { header: { type: 'DATA_PAGE', data_page_header }, body: body.written }],
    cells,
  };
}

/** Only for the types whose order all readers agree on. */
function extremesFor({ type }: LeafShape, cells: Vector): Ordered[] {
  return isIntegral(type) || isText(type) || type.kind === 'date' ? extremesOfVector(type, cells) : [];
}

export class ParquetEncoder implements GroupEncoder<RowGroup> {
  readonly header = encodeUtf8(MAGIC);
  readonly #metadata: FileMetaData;
  readonly #shapes: readonly Shape[];
  readonly #codec: ReturnType<typeof chooseCompressor>;

  constructor({ columns, properties }: FileLayout, timestamps?: readonly TimestampForm[]) {
    this.#metadata = {
      version: 1,
      schema: hiveSchemaOf(columns, timestamps),
      num_rows: 0n,
      row_groups: [],
      key_value_metadata: [
        { key: WRITER_ZONE_KEY, value: 'UTC' },
        { key: PROLEPTIC_KEY, value: 'true' },
      ],
      created_by: 'skep version 1.0.0 (build 0)',
      metadata_length: 0,
    };
    this.#shapes = shapesOf(parquetSchema(this.#metadata));
    const wanted = properties.get('parquet.compression')?.toUpperCase() ?? 'UNCOMPRESSED';
    this.#codec = chooseCompressor(CODECS, wanted, 'GZIP');
  }

  /** Its offsets count from its own start. */
  group(rows: Batch): EncodedPart<RowGroup> {
    const out = new ByteWriter();
    const columns = this.#shapes.flatMap((shape, at) => {
      const leaves = leavesOf(shape);
      return shred(shape, rows.column(at), rows.length).map((data, i) => this.#chunk(leaves[i]!, data, out));
    });
    const total_byte_size = columns.reduce(
      (sum, chunk) => sum + chunk.meta_data!.total_uncompressed_size,
      0n,
    );
    return { bytes: out.written, about: { columns, total_byte_size, num_rows: BigInt(rows.length) } };
  }

  place(group: RowGroup, offset: number): void {
    for (const chunk of group.columns) {
      const pages = chunk.meta_data!;
      chunk.file_offset += BigInt(offset);
      pages.data_page_offset += BigInt(offset);
      if (pages.dictionary_page_offset !== undefined) pages.dictionary_page_offset += BigInt(offset);
    }
    this.#metadata.row_groups.push(group);
    this.#metadata.num_rows += group.num_rows;
  }

  footer(): Uint8Array {
    return joinBytes([written((out) => writeMetadata(out, this.#metadata)), encodeUtf8(MAGIC)]);
  }

  /** Appends a leaf's pages to a row group, and describes them. */
  #chunk(leaf: LeafShape, data: LeafData, out: ByteWriter): ColumnChunk {
    const { pages, cells } = encodePages(leaf, data);
    const starts: bigint[] = [];
    let uncompressed = 0;
    for (const { header, body } of pages) {
      const compressed = this.#codec.compress(body);
      const sizes = { uncompressed_page_size: body.length, compressed_page_size: compressed.length };
      const head = written((thrift) => writePageHeader(thrift, { ...header, ...sizes }));
      starts.push(BigInt(out.length));
      out.bytes(head).bytes(compressed);
      uncompressed += head.length + body.length;
    }
    const [min_value, max_value] = extremesFor(leaf, cells);
    return {
      file_offset: starts[0]!,
      meta_data: {
        type: leaf.element.type!,
        encodings: ['RLE', pages.length > 1 ? 'PLAIN_DICTIONARY' : 'PLAIN'],
        path_in_schema: leaf.path,
        codec: this.#codec.name as CompressionCodec,
        num_values: BigInt(data.definitions.length),
        total_uncompressed_size: BigInt(uncompressed),
        total_compressed_size: BigInt(out.length) - starts[0]!,
        dictionary_page_offset: starts.at(-2),
        data_page_offset: starts.at(-1)!,
        statistics: {
          min_value,
          max_value,
          null_count: BigInt(data.definitions.length - lengthOf(data.values)),
        },
      },
    };
  }
}

/** `timestamps` has a form for each column. Without it, all are written as Hive writes them. */
export function createParquetWriter(
  layout: FileLayout,
  sink: ByteSink,
  timestamps?: readonly TimestampForm[],
): FileWriter {
  return groupingWriter(layout, sink, new ParquetEncoder(layout, timestamps));
}
