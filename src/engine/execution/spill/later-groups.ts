import type { Batch } from '../../columns/batch.ts';
import { compileProjection } from '../../compiler/evaluate.ts';
import { columnFor } from '../../plan/columns.ts';
import { type Column, columnsIn } from '../../plan/expression.ts';
import { type Aggregate, type AggregateCall, columnsOf } from '../../plan/plan.ts';
import type { Batches } from '../context.ts';
import type { Run } from '../run.ts';
import { HashParts } from './hash-parts.ts';
import { inOriginalOrder, type Operator, placeholder, RowNumbers, runOnPart } from './parts.ts';

const PURPOSE = 'group its rows';

function leastOf(numbers: Column): AggregateCall {
  const least = (a: number, b: number): number => Math.min(a, b);
  const fold = { start: () => Infinity, add: least, merge: least, result: Number };
  const bound = { parameters: [numbers.type], returns: numbers.type, fold };
  return { column: columnFor(numbers), name: 'min', args: [numbers], distinct: false, bound };
}

/**
 * The rows of the groups that first appear after memory is full. They are dealt to parts by their keys, and each part
 * is aggregated on its own. A group thus gets its rows in their order, and comes where its first row came.
 */
export class LaterGroups {
  /** The same aggregate, on the columns that are spilled. */
  readonly #plan: Aggregate;
  readonly #width: number;
  readonly #run: Run;
  readonly #argumentsOf: (batch: Batch) => Batch;
  readonly #numbers?: RowNumbers;
  readonly #parts: HashParts;

  constructor(plan: Aggregate, run: Run) {
    const keys = plan.keys.map(({ column }) => ({ column, expression: columnFor(column) }));
    const read = [...columnsIn(plan.aggregates.flatMap(({ args }) => args)).values()];
    this.#numbers = run.isOrderSeen() ? new RowNumbers() : undefined;
    const numbers = this.#numbers ? [this.#numbers.column] : [];
    const keyColumns = keys.map(({ expression }) => expression);
    const columns = [...keyColumns, ...read, ...numbers];
    this.#plan = {
      ...plan,
      input: placeholder(columns),
      keys,
      aggregates: [...plan.aggregates, ...numbers.map(leastOf)],
    };
    this.#width = columnsOf(plan).length;
    this.#run = run;
    this.#argumentsOf = compileProjection(read, columnsOf(plan.input));
    // A new column's id is a seed that no enclosing aggregate has used.
    this.#parts = new HashParts(
      { columns, keys: keyColumns, seed: columns[0]!.id, purpose: PURPOSE },
      run.holdings,
    );
  }

  add(rows: Batch, keys: Batch): Promise<void> {
    const batch = keys.beside(this.#argumentsOf(rows));
    return this.#parts.add(this.#numbers?.addTo(batch) ?? batch);
  }

  async *results(aggregate: Operator<Aggregate>): Batches {
    const parts = (await this.#parts.finish())
      .filter(({ rowCount }) => rowCount > 0)
      .map((file) => runOnPart(aggregate, this.#plan, this.#run, () => file.drain()));
    const columns = columnsOf(this.#plan);
    const positions = [...columns.keys()].slice(0, this.#width);
    for await (const batch of inOriginalOrder(parts, columns, columns.slice(this.#width), this.#run, PURPOSE))
      yield batch.project(positions);
  }
}
