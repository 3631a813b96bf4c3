import fc from 'fast-check';
import { Batch } from '../../columns/batch.ts';
import { vectorOf } from '../../columns/vector.ts';
import { rowsOf } from '../../execution/testing/tables.ts';
import type { Plan } from '../../plan/plan.ts';
import { tableWith } from './catalog.ts';

export type Pair = readonly [a: number | null, b: number | null];

/** Three tables with the INT columns `a` and `b`. */
export const PAIR_TABLES = ['r', 's', 't'].map((name) => tableWith(name, ['a int', 'b int']));

const anyCell = fc.constantFrom(0, 1, 2, 3, null);
const anyPairs = fc.array(fc.tuple(anyCell, anyCell), { maxLength: 7, size: 'max' });

export const anyPairTables = fc.record({ r: anyPairs, s: anyPairs, t: anyPairs });

/** The plan's rows over these tables, each as a line, sorted. */
export async function linesOf(plan: Plan, tables: Readonly<Record<string, readonly Pair[]>>) {
  const rows = await rowsOf(plan, {
    async *scan({ table, columns }) {
      const pairs = tables[table.name]!;
      const vectors = columns.map(({ column, origin }) =>
        vectorOf(
          column.type,
          pairs.map((pair) => (origin.kind === 'stored' ? pair[origin.index]! : null)),
        ),
      );
      yield new Batch(pairs.length, vectors);
    },
  });
  return rows.map((row) => JSON.stringify(row)).sort();
}
