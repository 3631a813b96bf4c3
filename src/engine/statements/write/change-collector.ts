import { ACTIONS, type Changes } from '../../analyzer/changes.ts';
import type { Batch } from '../../columns/batch.ts';
import { numericVector, valueAt } from '../../columns/vector.ts';
import type { Batches } from '../../execution/context.ts';
import { Sorter } from '../../execution/sort/sorter.ts';
import { RowReader } from '../../execution/spill/row-reader.ts';
import { SpillingSort } from '../../execution/spill/spilling-sort.ts';
import { Conversion } from '../../execution/write/conversion.ts';
import { type Replacements, RowChanges } from '../../execution/write/row-changes.ts';
import type { Table } from '../../metastore/model.ts';
import { ascending } from '../../plan/build.ts';
import { newColumn } from '../../plan/columns.ts';
import { columnsOf } from '../../plan/plan.ts';
import { executionError, type HiveError } from '../../types/error.ts';
import { BIGINT, INT } from '../../types/type.ts';
import type { StatementContext } from '../context.ts';
import { holdingsOf } from '../holdings.ts';
import { fieldsInZone } from '../../types/instant.ts';

function cardinalityViolation(table: Table, file: string, row: number): HiveError {
  return executionError('return code 2: Cardinality Violation in Merge statement', {
    explanation: `Several source rows match one row of ${table.name} (row ${row + 1} of ${file}), so it is unclear which should change it. Keep one source row for each key, with GROUP BY or row_number(). Nothing was changed.`,
  });
}

/** Sorts the rows that a change's query finds into updates and deletes, which it keeps, and inserts. */
export class ChangeCollector {
  /** By INPUT__FILE__NAME. */
  readonly files = new Map<string, RowChanges>();
  readonly counts = { updated: 0, deleted: 0, inserted: 0 };
  readonly conversion: Conversion;
  readonly #changes: Changes;
  readonly #table: Table;
  readonly #checksCardinality: boolean;
  /** Each file's turn in the rewrite, by its name. */
  readonly #turns: ReadonlyMap<string, number>;
  /** The new values, with the turn of their file and their row in it. */
  readonly #newValues: SpillingSort;

  constructor(
    changes: Changes,
    table: Table,
    checksCardinality: boolean,
    rewriteOrder: readonly string[],
    context: StatementContext,
  ) {
    this.#changes = changes;
    this.#table = table;
    this.#checksCardinality = checksCardinality;
    this.#turns = new Map(rewriteOrder.map((name, turn) => [name, turn]));
    const fields = changes.updated.map((position) => table.storage.columns[position]!);
    const places = [newColumn('turn', INT), newColumn('row', BIGINT)];
    const columns = [...fields.map(({ name, type }) => newColumn(name, type)), ...places];
    this.#newValues = new SpillingSort(
      new Sorter(places.map(ascending), columns),
      holdingsOf(context),
      'keep the new values of its rows',
    );
    this.conversion = new Conversion(
      changes.updates,
      fieldsInZone(fields, context.timeZone),
      columnsOf(changes.plan),
    );
  }

  /** Hands on the rows to insert. */
  async *collect(batches: Batches): Batches {
    for await (const batch of batches) {
      const { updates, turns, inserts } = this.#sort(batch);
      if (updates.length > 0) {
        const rows = batch.take(updates);
        await this.#newValues.add(
          this.conversion.convert(rows).beside(rows.project([numericVector(turns), 1])),
        );
      }
      if (inserts.length > 0) yield batch.take(inserts);
    }
  }

  replacements(): Replacements {
    const positions = this.#changes.updated;
    const types = positions.map((position) => this.#table.storage.columns[position]!.type);
    return { positions, types, values: new RowReader(this.#newValues.sorted()) };
  }

  #sort(batch: Batch): { updates: Int32Array; turns: Int32Array; inserts: Int32Array } {
    const [names, positions, actions] = [batch.column(0), batch.column(1), batch.column(2)];
    const [updates, inserts] = [new Int32Array(batch.length), new Int32Array(batch.length)];
    const turns = new Int32Array(batch.length);
    const { counts } = this;
    const before = { ...counts };
    let name: string | undefined;
    let file: RowChanges | undefined;
    let turn = 0;
    for (let row = 0; row < batch.length; row++) {
      const action = valueAt(actions, row);
      const position = valueAt(positions, row) as number | null;
      if (position === null) {
        if (action === ACTIONS.insert) inserts[counts.inserted++ - before.inserted] = row;
        continue;
      }
      if (valueAt(names, row) !== name) {
        name = valueAt(names, row) as string;
        file = this.#changesOf(name);
        turn = this.#turns.get(name)!;
      }
      if (file!.has(position) && this.#checksCardinality)
        throw cardinalityViolation(this.#table, name!, position);
      if (file!.isChanged(position)) continue;
      if (action === ACTIONS.update) {
        updates[counts.updated - before.updated] = row;
        turns[counts.updated++ - before.updated] = turn;
        file!.update(position);
      } else if (action === ACTIONS.delete) {
        counts.deleted++;
        file!.delete(position);
      } else file!.keep(position);
    }
    return {
      updates: updates.subarray(0, counts.updated - before.updated),
      turns: turns.subarray(0, counts.updated - before.updated),
      inserts: inserts.subarray(0, counts.inserted - before.inserted),
    };
  }

  #changesOf(name: string): RowChanges {
    if (!this.files.has(name)) this.files.set(name, new RowChanges());
    return this.files.get(name)!;
  }
}
