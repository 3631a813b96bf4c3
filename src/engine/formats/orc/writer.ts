import type { Batch } from '../../columns/batch.ts';
import { encodeUtf8, joinBytes } from '../../types/bytes.ts';
import { structType } from '../../types/type.ts';
import type { GroupEncoder } from '../binary/grouping-writer.ts';
import type { EncodedPart, FileLayout } from '../format.ts';
import { CHUNK_BYTES, streamCompressor } from './compression.ts';
import { type EncodedColumn, encodeColumn } from './encode-column.ts';
import {
  CALENDAR,
  COLUMN_ENCODING,
  FOOTER,
  METADATA,
  POSTSCRIPT,
  STREAM_INFO,
  STRIPE,
  STRIPE_FOOTER,
} from './messages.ts';
import { encodeMessage } from './protobuf.ts';
import { ENCODING, encodeTypes, flatten, numberColumns, type OrcColumn } from './schema.ts';
import { encodeStatistics, mergeStatistics, NO_STATISTICS, type Statistics } from './statistics.ts';

const MAGIC = 'ORC';
const FILE_VERSION = [0, 12];
/** Tells readers that column names are real, and that the statistics of text and timestamps can be trusted. */
const WRITER_VERSION = 6;

/** Readers give back the same wall-clock times, whichever zone a stripe claims. */
const UTC = { name: 'UTC', offset: 0 };
const OTHER_ZONE = { name: 'Etc/GMT-14', offset: 14 * 3600 };

interface Stripe {
  readonly dataLength: number;
  readonly footerLength: number;
  /** For each column, the whole row first. */
  readonly statistics: readonly Statistics[];
}

/** Each group of rows becomes a stripe. Stripes are small, so they have no row index. */
export class OrcEncoder implements GroupEncoder<Stripe> {
  readonly header = encodeUtf8(MAGIC);
  readonly #root: OrcColumn;
  readonly #columns: readonly OrcColumn[];
  readonly #types: Uint8Array[];
  readonly #codec: ReturnType<typeof streamCompressor>;
  readonly #stripes: Uint8Array[] = [];
  readonly #stripeStatistics: Uint8Array[] = [];
  #totals: Statistics[];

  constructor({ columns, properties }: FileLayout) {
    this.#root = numberColumns(structType(columns));
    this.#columns = flatten(this.#root);
    this.#types = encodeTypes(this.#root);
    this.#codec = streamCompressor(properties.get('orc.compress') ?? 'ZLIB');
    this.#totals = this.#columns.map(() => NO_STATISTICS);
  }

  group(rows: Batch): EncodedPart<Stripe> {
    const inUtc = this.#encodeRows(rows, UTC.offset);
    const zone = inUtc.some((column) => column.needsOtherZone) ? OTHER_ZONE : UTC;
    const encoded = zone === UTC ? inUtc : this.#encodeRows(rows, zone.offset);
    const { data, footer } = this.#layOut(encoded, zone.name);
    const statistics = encoded.map(({ count, hasNull, extremes, sum }) => ({
      count,
      hasNull,
      extremes,
      sum,
    }));
    return {
      bytes: joinBytes([data, footer]),
      about: { dataLength: data.length, footerLength: footer.length, statistics },
    };
  }

  place({ dataLength, footerLength, statistics }: Stripe, offset: number): void {
    this.#stripes.push(
      encodeMessage({
        [STRIPE.offset]: offset,
        [STRIPE.indexLength]: 0,
        [STRIPE.dataLength]: dataLength,
        [STRIPE.footerLength]: footerLength,
        [STRIPE.numberOfRows]: statistics[0]!.count,
      }),
    );
    this.#stripeStatistics.push(encodeMessage({ [METADATA.columns]: this.#encodeStatistics(statistics) }));
    this.#totals = this.#columns.map(({ id, type }) =>
      mergeStatistics(type, this.#totals[id]!, statistics[id]!),
    );
  }

  footer(offset: number): Uint8Array {
    const metadata = this.#codec.compress(encodeMessage({ [METADATA.stripes]: this.#stripeStatistics }));
    const footer = this.#codec.compress(
      encodeMessage({
        [FOOTER.headerLength]: MAGIC.length,
        [FOOTER.contentLength]: offset,
        [FOOTER.stripes]: this.#stripes,
        [FOOTER.types]: this.#types,
        [FOOTER.numberOfRows]: this.#totals[0]!.count,
        [FOOTER.statistics]: this.#encodeStatistics(this.#totals),
        [FOOTER.rowIndexStride]: 0,
        [FOOTER.calendar]: CALENDAR.proleptic,
      }),
    );
    const postscript = encodeMessage({
      [POSTSCRIPT.footerLength]: footer.length,
      [POSTSCRIPT.compression]: this.#codec.kind,
      [POSTSCRIPT.compressionBlockSize]: CHUNK_BYTES,
      [POSTSCRIPT.version]: FILE_VERSION,
      [POSTSCRIPT.metadataLength]: metadata.length,
      [POSTSCRIPT.writerVersion]: WRITER_VERSION,
      [POSTSCRIPT.magic]: MAGIC,
    });
    return joinBytes([metadata, footer, postscript, Uint8Array.of(postscript.length)]);
  }

  #encodeRows(rows: Batch, zoneOffset: number): EncodedColumn[] {
    return [
      { ...NO_STATISTICS, count: rows.length, streams: {}, encoding: ENCODING.direct },
      ...this.#root.children.flatMap((column, at) => encodeColumn(column, rows.column(at), zoneOffset)),
    ];
  }

  #layOut(encoded: readonly EncodedColumn[], zone: string): { data: Uint8Array; footer: Uint8Array } {
    const { compress } = this.#codec;
    const streams = encoded.flatMap(({ streams }, column) =>
      Object.entries(streams).map(([kind, bytes]) => ({
        kind: Number(kind),
        column,
        bytes: compress(bytes),
      })),
    );
    const footer = encodeMessage({
      [STRIPE_FOOTER.streams]: streams.map(({ kind, column, bytes }) =>
        encodeMessage({
          [STREAM_INFO.kind]: kind,
          [STREAM_INFO.column]: column,
          [STREAM_INFO.length]: bytes.length,
        }),
      ),
      [STRIPE_FOOTER.columns]: encoded.map(({ encoding, dictionarySize }) =>
        encodeMessage({ [COLUMN_ENCODING.kind]: encoding, [COLUMN_ENCODING.dictionarySize]: dictionarySize }),
      ),
      [STRIPE_FOOTER.writerTimezone]: zone,
    });
    return { data: joinBytes(streams.map(({ bytes }) => bytes)), footer: compress(footer) };
  }

  #encodeStatistics(statistics: readonly Statistics[]): Uint8Array[] {
    return this.#columns.map(({ id, type }) => encodeStatistics(type, statistics[id]!));
  }
}
