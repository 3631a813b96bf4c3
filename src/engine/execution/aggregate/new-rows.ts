import { Batch } from '../../columns/batch.ts';
import { ABSENT, firstRows } from '../../columns/byte-index.ts';
import { integerBounds } from '../../columns/integers.ts';
import { Scratch, withRoom } from '../../columns/scratch.ts';
import type { Codes, Dictionary, Vector } from '../../columns/vector.ts';
import { withoutFreeCasts } from '../../compiler/emit/cast.ts';
import { compileProjection } from '../../compiler/evaluate.ts';
import type { Column } from '../../plan/expression.ts';
import type { AggregateCall } from '../../plan/plan.ts';
import { isText } from '../../types/type.ts';
import { KeyIndex } from '../keys/key-index.ts';
import { ExtremeTexts } from './extreme-texts.ts';
import { SeenPairs } from './seen-pairs.ts';

const TRIAL_ROWS = 1 << 15;
/** So many bytes become strings in time for Stop. */
const MOST_HELD_BYTES = 48 << 20;

/** A filter before an aggregate, which drops rows whose arguments their group has already seen. */
export interface NewRows {
  readonly bytes: number;
  /** The rows to be added; all of them if undefined. */
  of(batch: Batch, groups: Int32Array | null): Int32Array | undefined;
  /** For an exact filter: the rows that it has not seen, which it does not remember either. */
  unseen?(batch: Batch, groups: Int32Array | null): Int32Array;
  /** Rows that it has held back, and that must now be added. Unless `isLast`, only if they take much memory. */
  takeHeld?(isLast: boolean): { rows: Batch; groups: Int32Array } | undefined;
  release?(): void;
}

/** The exact filter that DISTINCT aggregates need: it lets no repeat through. */
class DistinctRows implements NewRows {
  readonly #index: KeyIndex;
  readonly #pairs = new SeenPairs();
  readonly #args: (batch: Batch) => Batch;

  constructor({ args }: AggregateCall, columns: readonly Column[]) {
    this.#index = new KeyIndex(args.map(({ type }) => type));
    this.#args = compileProjection(args, columns);
  }

  get bytes(): number {
    return this.#index.bytes + this.#pairs.bytes;
  }

  of(batch: Batch, groups: Int32Array | null): Int32Array {
    const known = this.#index.size;
    const ids = this.#index.insert(this.#args(batch).borrowAll(), batch.length);
    return groups ? this.#pairs.add(ids, this.#index.size, groups) : firstRows(ids, known, this.#index.size);
  }

  unseen(batch: Batch, groups: Int32Array | null): Int32Array {
    const ids = this.#index.find(this.#args(batch).borrowAll(), batch.length);
    const found = groups ? this.#pairs.find(ids, groups) : ids;
    const rows = new Int32Array(batch.length);
    let count = 0;
    for (let row = 0; row < rows.length; row++) if (found[row] === ABSENT) rows[count++] = row;
    return rows.subarray(0, count);
  }

  release(): void {
    this.#index.release();
    this.#pairs.release();
  }
}

/**
 * Lists in `rows` those whose dictionary entry was last seen in another group, and returns how many. `lastGroups`
 * holds that group + 1 for each entry.
 */
function rowsWithNewEntries(
  codes: Codes,
  groups: Int32Array | null,
  lastGroups: Int32Array,
  rows: Int32Array,
): number {
  let count = 0;
  for (let row = 0; row < codes.length; row++) {
    const mark = groups ? groups[row]! + 1 : 1;
    rows[count] = row;
    count += Number(lastGroups[codes[row]!] !== mark);
    lastGroups[codes[row]!] = mark;
  }
  return count;
}

const DIRECTIONS = new Map([
  ['min', -1],
  ['max', 1],
]);

/**
 * A best-effort filter for aggregates that ignore repeats. It drops the repeats that dictionary codes show cheaply.
 * Of UTF-8 text, `min` and `max` get only each group's extreme, at the end.
 */
class RowsWithNewEntries implements NewRows {
  readonly #args: (batch: Batch) => Batch;
  readonly #rows = new Scratch();
  #pays = true;
  #dictionary?: Dictionary;
  #lastGroups = new Int32Array(0);

  readonly #direction?: number;
  readonly #width: number;
  #extremes?: ExtremeTexts;

  constructor({ name, args }: AggregateCall, columns: readonly Column[]) {
    this.#width = columns.length;
    this.#direction = DIRECTIONS.get(name);
    this.#args = compileProjection(args, columns);
  }

  get bytes(): number {
    return this.#lastGroups.byteLength + (this.#extremes?.bytes ?? 0);
  }

  of(batch: Batch, groups: Int32Array | null): Int32Array | undefined {
    const vector = this.#pays && this.#args(batch).borrow(0);
    if (vector && vector.kind === 'utf8' && this.#direction) {
      (this.#extremes ??= new ExtremeTexts(this.#direction)).add(
        vector,
        groups,
        groups ? integerBounds(groups, null)[1] + 1 : 1,
      );
      return new Int32Array(0);
    }
    if (!vector || vector.kind !== 'dictionary') return undefined;
    if (vector.dictionary !== this.#dictionary) this.#lastGroups = new Int32Array(0);
    this.#dictionary = vector.dictionary;
    this.#lastGroups = withRoom(this.#lastGroups, vector.dictionary.length);
    const rows = this.#rows.integers(batch.length);
    const count = rowsWithNewEntries(vector.codes, groups, this.#lastGroups, rows);
    this.#pays = batch.length < TRIAL_ROWS || 2 * count < batch.length;
    return rows.slice(0, count);
  }

  takeHeld(isLast: boolean): { rows: Batch; groups: Int32Array } | undefined {
    if (!this.#extremes || (!isLast && this.#extremes.bytes < MOST_HELD_BYTES)) return undefined;
    const texts = this.#extremes.toVector();
    this.#extremes = undefined;
    // The aggregate reads only one of the columns.
    const rows = new Batch(texts.length, new Array<Vector>(this.#width).fill(texts));
    return { rows, groups: new Int32Array(texts.length).map((_, group) => group) };
  }
}

const IGNORE_REPEATS = new Set(['min', 'max', 'collect_set']);

/** The filter of repeated rows for an aggregate; undefined if it needs every row. */
export function newRowsFor(call: AggregateCall, columns: readonly Column[]): NewRows | undefined {
  if (call.distinct) return new DistinctRows(call, columns);
  if (!IGNORE_REPEATS.has(call.name)) return undefined;
  const argument = withoutFreeCasts(call.args[0]!);
  return argument.kind === 'column' && isText(argument.type)
    ? new RowsWithNewEntries(call, columns)
    : undefined;
}
