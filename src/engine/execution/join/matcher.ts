import type { Batch } from '../../columns/batch.ts';
import { ABSENT } from '../../columns/byte-index.ts';
import { valueAt } from '../../columns/vector.ts';
import { compilePredicate, compileProjection } from '../../compiler/evaluate.ts';
import { callsFunction, type Expression, literal } from '../../plan/expression.ts';
import { substitute } from '../../plan/identity.ts';
import { columnsOf, type Join } from '../../plan/plan.ts';
import { BatchSizer } from '../batch-sizer.ts';
import type { ExecutionContext } from '../context.ts';
import { HeldRows } from './held-rows.ts';
import type { JoinTable } from './join-table.ts';
import { keepPairs, markRows, PairFinder, type Pairs } from './pairs.ts';

export function holdsLeft(plan: Join): boolean {
  return plan.build === 'left' && plan.type !== 'single';
}

/** A join condition in which a one-row build side, such as a scalar subquery, is replaced by constants. */
function withLoneRow(condition: Expression, plan: Join, { batch }: JoinTable): Expression {
  if (batch.length !== 1) return condition;
  const constants = columnsOf(holdsLeft(plan) ? plan.left : plan.right).map(
    ({ id, type }, at) => [id, literal(valueAt(batch.column(at), 0), type)] as const,
  );
  return substitute(condition, new Map(constants));
}

/** Matches batches of the streaming side against the held side, by the keys and then by the join's condition. */
export class Matcher {
  readonly table: JoinTable;
  readonly #context: ExecutionContext;
  readonly #holdsLeft: boolean;
  readonly #held: HeldRows;
  readonly #finder: PairFinder;
  readonly #keysOf: (batch: Batch) => Batch;
  readonly #condition?: (batch: Batch) => Int32Array;
  /** Present only if the join's condition calls functions. */
  readonly #sizer?: BatchSizer;

  constructor(plan: Join, table: JoinTable, context: ExecutionContext) {
    const side = holdsLeft(plan) ? 'right' : 'left';
    this.table = table;
    this.#context = context;
    this.#holdsLeft = holdsLeft(plan);
    this.#held = new HeldRows(table.batch);
    this.#finder = new PairFinder(table, context.batchSize);
    this.#keysOf = compileProjection(table.sought, columnsOf(plan[side]));
    const test =
      plan.condition &&
      compilePredicate(withLoneRow(plan.condition, plan, table), [
        ...columnsOf(plan.left),
        ...columnsOf(plan.right),
      ]);
    this.#condition =
      test &&
      ((pairs) => {
        const passed = test(pairs);
        context.watchPairs?.(plan, pairs);
        return passed;
      });
    if (plan.condition && callsFunction(plan.condition)) this.#sizer = new BatchSizer(context);
  }

  /** The rows of some pairs: the left columns, then the right. */
  join(batch: Batch, { probeRows, buildRows }: Pairs): Batch {
    return this.beside(batch.take(probeRows), buildRows);
  }

  /**
   * The fast path for unique build keys, as with a foreign key: a key's id is then the held row, and `ABSENT` is
   * `NO_ROW`. Undefined for any other join.
   */
  async extend(batch: Batch, keepsUnmatched: boolean): Promise<Batch | undefined> {
    if (!this.table.isUnique || (this.#condition && keepsUnmatched)) return undefined;
    const ids = this.#idsOf(batch);
    const joined = this.#withUniqueMatches(batch, ids, keepsUnmatched);
    if (!this.#condition || joined.length === 0) return joined;
    const passed = await this.#passing(joined, this.#condition);
    return passed.length === joined.length ? joined : joined.take(passed);
  }

  matches(batch: Batch): AsyncGenerator<Pairs> {
    return this.#test(batch, this.#finder.pairs(this.#idsOf(batch)));
  }

  /** 1 for each row of the batch that has a match. */
  async markStreamed(batch: Batch): Promise<Uint8Array> {
    const ids = this.#idsOf(batch);
    const marks = new Uint8Array(batch.length);
    if (!this.#condition) {
      for (let row = 0; row < ids.length; row++) marks[row] = ~ids[row]! >>> 31;
      return marks;
    }
    // One match settles a row, so its candidates are tried in rounds, each larger than the last.
    for (let from = 0, to = 2; this.#dropSettled(ids, marks, from); from = to, to *= 4) {
      for await (const pairs of this.#test(batch, this.#finder.pairs(ids, from, to)))
        markRows(marks, pairs.probeRows);
    }
    return marks;
  }

  /** Marks the held rows that the batch matches. */
  async markHeld(batch: Batch, marks: Uint8Array): Promise<void> {
    if (this.#condition) {
      for await (const pairs of this.matches(batch)) markRows(marks, pairs.buildRows);
      return;
    }
    const { starts, rows } = this.table.lists();
    const ids = this.#idsOf(batch);
    for (let row = 0; row < ids.length; row++) {
      const id = ids[row]!;
      if (id === ABSENT || marks[rows[starts[id]!]!] === 1) continue;
      for (let at = starts[id]!; at < starts[id + 1]!; at++) marks[rows[at]!] = 1;
    }
  }

  /** Streamed rows, each with a held row or `NO_ROW`. */
  beside(streamed: Batch, buildRows: Int32Array): Batch {
    return this.#sideBySide(streamed, this.#held.forPicking(buildRows.length).takeOrNull(buildRows));
  }

  #withUniqueMatches(batch: Batch, ids: Int32Array, keepsUnmatched: boolean): Batch {
    if (keepsUnmatched) return this.beside(batch, ids.slice());
    if (!ids.includes(ABSENT))
      return this.#sideBySide(batch, this.#held.forPicking(ids.length).take(ids.slice()));
    const { probeRows, buildRows } = this.#finder.uniquePairs(ids);
    return this.#sideBySide(batch.take(probeRows), this.#held.forPicking(buildRows.length).take(buildRows));
  }

  #sideBySide(streamed: Batch, held: Batch): Batch {
    return this.#holdsLeft ? held.beside(streamed) : streamed.beside(held);
  }

  #idsOf(batch: Batch): Int32Array {
    return this.table.index.find(this.#keysOf(batch).borrowAll(), batch.length);
  }

  async *#test(batch: Batch, candidates: Iterable<Pairs>): AsyncGenerator<Pairs> {
    for (const pairs of candidates) {
      const passed =
        pairs.probeRows.length > 0 &&
        this.#condition &&
        (await this.#passing(this.join(batch, pairs), this.#condition));
      yield passed ? keepPairs(pairs, passed) : pairs;
      await this.#context.checkpoint();
    }
  }

  async #passing(rows: Batch, condition: (batch: Batch) => Int32Array): Promise<Int32Array> {
    if (!this.#sizer) return condition(rows);
    let passed: Int32Array = new Int32Array(rows.length);
    let count = 0;
    for await (const [start, end] of this.#sizer.ranges(rows.length)) {
      const found = condition(rows.slice(start, end));
      if (end - start === rows.length) passed = found;
      else for (let at = 0; at < found.length; at++) passed[count + at] = start + found[at]!;
      count += found.length;
    }
    return passed.subarray(0, count);
  }

  /** Forgets the keys of rows that have a match, or no candidate past the first `tried`. False if none is left. */
  #dropSettled(ids: Int32Array, marks: Uint8Array, tried: number): boolean {
    const { starts } = this.table.lists();
    let anyLeft = false;
    for (let row = 0; row < ids.length; row++) {
      const id = ids[row]!;
      if (id === ABSENT) continue;
      if (marks[row] === 1 || starts[id + 1]! - starts[id]! <= tried) ids[row] = ABSENT;
      else anyLeft = true;
    }
    return anyLeft;
  }
}
