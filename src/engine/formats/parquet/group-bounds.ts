import { deserializeTCompactProtocol } from 'hyparquet/src/thrift.js';
import { valueAt } from '../../columns/vector.ts';
import { isFloating } from '../../types/type.ts';
import type { Exact } from '../../types/value.ts';
import { type Extremes, floatingExtremes, textExtremes } from '../binary/bounds.ts';
import { ByteReader } from '../binary/byte-reader.ts';
import { byteStringVector, joinRanges } from '../binary/byte-strings.ts';
import { restorerFor } from '../binary/writer-clock.ts';
import type { ColumnBounds, FileSource } from '../format.ts';
import { clockOf, type Footer, readFooterBytes } from './footer.ts';
import { isUnsigned } from './logical-types.ts';
import { decodePlain, decodeRanges } from './plain.ts';
import type { LeafShape } from './shape.ts';

/** Thrift's `Statistics`, by the numbers of its fields. The library's own reading rounds decimals and times. */
interface RawStatistics {
  /** The old maximum and minimum, which were found by comparing signed numbers or signed bytes. */
  readonly field_1?: Uint8Array;
  readonly field_2?: Uint8Array;
  /** The count of NULLs. */
  readonly field_3?: bigint;
  /** The maximum and minimum in the column's own order. */
  readonly field_5?: Uint8Array;
  readonly field_6?: Uint8Array;
}

/** Thrift's `FileMetaData`: row groups, their chunks, a chunk's metadata, and its statistics; then the columns' orders. */
interface RawFooter {
  readonly field_4: readonly {
    readonly field_1: readonly { readonly field_3?: { readonly field_12?: RawStatistics } }[];
  }[];
  readonly field_7?: readonly { readonly field_1?: object }[];
}

/** What the footer of a file says of each of its row groups. */
export class GroupBounds {
  readonly #file: FileSource;
  readonly #footer: Footer;
  #raw: Promise<RawFooter> | undefined;

  constructor(file: FileSource, footer: Footer) {
    this.#file = file;
    this.#footer = footer;
  }

  async of(split: number, leaf: LeafShape): Promise<ColumnBounds | undefined> {
    // Reading these changes their order, or makes some of them NULL.
    if (leaf.conversion || isUnsigned(leaf.element)) return undefined;
    const { field_4: groups, field_7: orders } = await (this.#raw ??= this.#readRaw());
    const statistics = groups[split]!.field_1[leaf.index]?.field_3?.field_12;
    if (!statistics) return undefined;
    const { field_3: nulls } = statistics;
    const hasUsualOrder = !orders || orders[leaf.index]?.field_1 !== undefined;
    return {
      // Some writers give a count of 0 where they have not counted, but then they give no extremes either.
      mayHaveNull: nulls !== 0n || !(statistics.field_5 ?? statistics.field_1),
      mayHaveValue: nulls !== this.#footer.metadata.row_groups[split]!.num_rows,
      ...(hasUsualOrder && this.#extremes(leaf, statistics)),
    };
  }

  async #readRaw(): Promise<RawFooter> {
    const reader = new ByteReader(new Uint8Array(await readFooterBytes(this.#file)));
    return deserializeTCompactProtocol(reader) as unknown as RawFooter;
  }

  #extremes(leaf: LeafShape, statistics: RawStatistics): Extremes {
    const { type, element } = leaf;
    const isBytes = element.type!.endsWith('BYTE_ARRAY');
    const {
      field_6: least = isBytes ? undefined : statistics.field_2,
      field_5: greatest = isBytes ? undefined : statistics.field_1,
    } = statistics;
    if (!least || !greatest || element.type === 'INT96' || type.kind === 'binary' || type.kind === 'boolean')
      return {};
    if (type.kind === 'string') return isBytes ? textExtremes(least, greatest) : {};
    // Other writers have compared the bytes of negative decimals wrongly (PARQUET-1655).
    if (isBytes && !this.#footer.metadata.created_by?.startsWith('parquet-mr')) return {};
    const [min, max] = [least, greatest].map((bytes) => {
      const vector = isBytes
        ? decodeRanges(joinRanges([bytes]), type, byteStringVector)
        : decodePlain(bytes, leaf, 1, byteStringVector);
      return valueAt(vector, 0);
    }) as [Exact, Exact];
    if (isFloating(type)) return floatingExtremes(min as number, max as number, true);
    const restore = restorerFor(type, clockOf(this.#footer, element));
    if (!restore) return { min, max };
    // A Julian leap day and the next become one date, which keeps the order of dates but not of their times.
    return type.kind === 'date' ? { min: restore(min), max: restore(max) } : {};
  }
}
