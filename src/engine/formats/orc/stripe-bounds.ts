import { casterFor } from '../../types/cast.ts';
import { isFloating, isIntegral, STRING } from '../../types/type.ts';
import type { Exact } from '../../types/value.ts';
import { type Extremes, floatingExtremes, textExtremes } from '../binary/bounds.ts';
import { momentOfTicks } from '../binary/ticks.ts';
import { restorerFor } from '../binary/writer-clock.ts';
import type { ColumnBounds, FileSource } from '../format.ts';
import { EXTREMES, METADATA, STATISTICS, STRIPE, STRIPE_FOOTER } from './messages.ts';
import { Message } from './protobuf.ts';
import type { OrcColumn } from './schema.ts';
import { readStripeFooter } from './stripe.ts';
import type { Tail } from './tail.ts';

/** The first versions of Java's writer whose statistics are right: at all (HIVE-8732), and for decimals (ORC-517). */
const SOUND_FROM = { any: 1, decimals: 7 } as const;

/** Extremes are in whole milliseconds, and writers disagree by a second on times before 1970. */
const TIMESTAMP_MARGIN_MILLISECONDS = 2000;

function both<T>(read: (field: number) => T | undefined, extremes: (min: T, max: T) => Extremes): Extremes {
  const [min, max] = [read(EXTREMES.minimum), read(EXTREMES.maximum)];
  return min === undefined || max === undefined ? {} : extremes(min, max);
}

/** What the statistics near the end of a file say of each of its stripes. */
export class StripeBounds {
  readonly #file: FileSource;
  readonly #tail: Tail;
  #stripes: Promise<Message[]> | undefined;

  constructor(file: FileSource, tail: Tail) {
    this.#file = file;
    this.#tail = tail;
  }

  async of(split: number, column: OrcColumn): Promise<ColumnBounds | undefined> {
    const { stripes, writerVersion, encrypted } = this.#tail;
    if (writerVersion < SOUND_FROM.any || encrypted.length > 0) return undefined;
    const all = await (this.#stripes ??= this.#readMetadata());
    if (all.length !== stripes.length) return undefined;
    const statistics = all[split]!.message(METADATA.columns, column.id);
    if (!statistics) return undefined;
    const count = statistics.number(STATISTICS.numberOfValues, -1);
    const hasNull = statistics.number(STATISTICS.hasNull) === 1;
    // A writer that gathers no statistics counts nothing.
    if (count <= 0) return count === 0 && hasNull ? { mayHaveNull: true, mayHaveValue: false } : undefined;
    return {
      mayHaveNull: hasNull || count !== stripes[split]!.number(STRIPE.numberOfRows),
      mayHaveValue: true,
      ...(column.type.kind === 'timestamp'
        ? await this.#timestampExtremes(split, column, statistics)
        : this.#extremes(column, statistics)),
    };
  }

  async #readMetadata(): Promise<Message[]> {
    const { decompress, metadataPlace } = this.#tail;
    return new Message(decompress(await this.#file.read(...metadataPlace))).messages(METADATA.stripes);
  }

  /** A CHAR has none: its extremes were found with their padding. */
  #extremes({ type }: OrcColumn, statistics: Message): Extremes {
    const { julian, writerVersion, namesCalendar } = this.#tail;
    if (isIntegral(type) || type.kind === 'date') {
      const part = statistics.message(type.kind === 'date' ? STATISTICS.date : STATISTICS.integer);
      const restore = restorerFor(type, { zone: undefined, julian }) ?? ((value: Exact) => value);
      return both(
        (field) => part?.signed(field),
        (min, max) => ({ min: restore(min), max: restore(max) }),
      );
    }
    if (isFloating(type)) {
      const part = statistics.message(STATISTICS.double);
      const round = type.kind === 'float' ? Math.fround : Number;
      const mayHaveNaN = Number.isNaN(part?.number(EXTREMES.sum, Number.NaN));
      return both(
        (field) => part?.number(field, Number.NaN),
        (min, max) => floatingExtremes(round(min), round(max), mayHaveNaN),
      );
    }
    if (type.kind === 'string' || type.kind === 'varchar') {
      const part = statistics.message(STATISTICS.string);
      return both(
        (field) => part?.bytes(field),
        (least, greatest) => {
          const { min, max } = textExtremes(least, greatest);
          // Text that is too long for its type is cut as it is read.
          return { min: type.kind === 'varchar' ? min.slice(0, type.length) : min, max };
        },
      );
    }
    // Calendars came into the format after the mending of decimals.
    if (type.kind !== 'decimal' || (writerVersion < SOUND_FROM.decimals && !namesCalendar)) return {};
    const part = statistics.message(STATISTICS.decimal);
    const parse = casterFor(STRING, type);
    return both(
      (field) => parse(part?.texts(field)[0] ?? '') ?? undefined,
      (min, max) => ({ min, max }),
    );
  }

  /** Only where the stored times are those that are read: in UTC, and in our calendar. */
  async #timestampExtremes(split: number, { type }: OrcColumn, statistics: Message): Promise<Extremes> {
    const part = statistics.message(STATISTICS.timestamp);
    const [min, max] = [part?.signed(EXTREMES.minimumUtc), part?.signed(EXTREMES.maximumUtc)];
    if (typeof min !== 'number' || typeof max !== 'number') return {};
    const footer = await readStripeFooter(this.#file, this.#tail.stripes[split]!, this.#tail);
    const [zone] = footer.texts(STRIPE_FOOTER.writerTimezone);
    if (zone === undefined || restorerFor(type, { zone, julian: this.#tail.julian })) return {};
    return {
      min: momentOfTicks(min - TIMESTAMP_MARGIN_MILLISECONDS, 1000),
      max: momentOfTicks(max + TIMESTAMP_MARGIN_MILLISECONDS, 1000),
    };
  }
}
