import { ensure, Unreadable } from '../binary/damage.ts';
import type { WriterClock } from '../binary/writer-clock.ts';
import type { FileSource } from '../format.ts';
import { COLUMN_ENCODING, STREAM_INFO, STRIPE, STRIPE_FOOTER } from './messages.ts';
import { Message } from './protobuf.ts';
import { type OrcColumn, STREAM } from './schema.ts';
import type { Tail } from './tail.ts';

/** What one stripe holds of one column. */
export interface StoredColumn {
  /** Decompressed, by kind. */
  readonly streams: ReadonlyMap<number, Uint8Array>;
  readonly encoding: number;
  readonly dictionarySize: number;
  readonly clock: WriterClock;
  readonly hasIntegerDecimals: boolean;
}

export type ColumnLoader = (column: OrcColumn) => Promise<StoredColumn>;

const DATA_STREAMS = new Set<number>(Object.values(STREAM));

function dataEndOf(stripe: Message): number {
  return stripe.number(STRIPE.offset) + stripe.number(STRIPE.indexLength) + stripe.number(STRIPE.dataLength);
}

export async function readStripeFooter(
  file: FileSource,
  stripe: Message,
  { decompress }: Tail,
): Promise<Message> {
  const start = dataEndOf(stripe);
  return new Message(decompress(await file.read(start, start + stripe.number(STRIPE.footerLength))));
}

/** Reads a stripe's footer. A column's own bytes are read only when it is asked for. */
export async function openStripe(file: FileSource, stripe: Message, tail: Tail): Promise<ColumnLoader> {
  const { decompress, julian, hasIntegerDecimals, encrypted } = tail;
  const footer = await readStripeFooter(file, stripe, tail);
  const encodings = footer.messages(STRIPE_FOOTER.columns);
  const places = encodings.map(() => new Map<number, [number, number]>());
  let offset = stripe.number(STRIPE.offset);
  for (const stream of footer.messages(STRIPE_FOOTER.streams)) {
    const kind = stream.number(STREAM_INFO.kind);
    const next = offset + stream.number(STREAM_INFO.length);
    if (DATA_STREAMS.has(kind)) places[stream.number(STREAM_INFO.column)]?.set(kind, [offset, next]);
    offset = next;
  }
  ensure(offset === dataEndOf(stripe), 'the streams of a stripe do not add up to its length');

  return async ({ id, isInstant }) => {
    if (encrypted.includes(id)) throw new Unreadable('a column of it is encrypted');
    const encoding = encodings[id];
    ensure(encoding, 'a stripe lacks a column');
    const streams = [...places[id]!].map(
      async ([kind, place]) => [kind, decompress(await file.read(...place))] as const,
    );
    return {
      streams: new Map(await Promise.all(streams)),
      encoding: encoding.number(COLUMN_ENCODING.kind),
      dictionarySize: encoding.number(COLUMN_ENCODING.dictionarySize),
      clock: { zone: isInstant ? undefined : footer.texts(STRIPE_FOOTER.writerTimezone)[0], julian },
      hasIntegerDecimals,
    };
  };
}
