import { valuesOf } from '../../columns/vector.ts';
import type { Batches } from '../../execution/context.ts';
import { scanTable } from '../../execution/scan/scan.ts';
import { argumentsOf, type Column, type Expression } from '../../plan/expression.ts';
import type { Plan, Scan, ScanColumn } from '../../plan/plan.ts';
import { childrenOf, expressionsOf } from '../../plan/traverse.ts';
import type { Value } from '../../types/value.ts';
import type { NoteContext } from '../context.ts';

const SAMPLE_ROWS = 500;

/** The column of a table that a column repeats unchanged, if the plan reads one. */
export function findOrigin(plan: Plan, id: number): { scan: Scan; source: ScanColumn } | undefined {
  if (plan.kind === 'scan') {
    const source = plan.columns.find(({ column }) => column.id === id);
    return source && { scan: plan, source };
  }
  const assignments = plan.kind === 'project' ? plan.assignments : plan.kind === 'aggregate' ? plan.keys : [];
  const value = assignments.find(({ column }) => column.id === id)?.expression;
  if (value && value.kind !== 'column') return undefined;
  for (const input of childrenOf(plan)) {
    const origin = findOrigin(input, value?.id ?? id);
    if (origin) return origin;
  }
  return undefined;
}

/** The batches of a scan that has run already, and has then said what is amiss in the files. */
export function scanAgain(
  scan: Scan,
  { hdfs, cache, partitions, setting, checkpoint }: NoteContext,
): Batches {
  return scanTable(scan, { hdfs, cache, partitions, setting, checkpoint, reportScan: async () => {} });
}

/** The first values, less NULLs, of a scan's only column. */
export async function firstValues<T extends Value>(scan: Scan, context: NoteContext): Promise<T[]> {
  for await (const batch of scanAgain(scan, context)) {
    const values = valuesOf(batch.slice(0, Math.min(batch.length, SAMPLE_ROWS)).column(0));
    return values.filter((value) => value !== null) as T[];
  }
  return [];
}

/** Picks out expressions whose first argument is a column. */
type UseTest = (expression: Expression) => boolean;

/** The last such use of each column, by the column's id. */
function findUses(
  plan: Plan,
  isUse: UseTest,
  found = new Map<number, Expression>(),
): Map<number, Expression> {
  const visit = (expression: Expression): void => {
    // A query that tests for a NULL, or replaces it, expects it.
    if (expression.kind === 'operation' && ['isnull', 'isnotnull', 'coalesce'].includes(expression.operator))
      return;
    if (isUse(expression)) found.set((argumentsOf(expression)[0] as Column).id, expression);
    else argumentsOf(expression).forEach(visit);
  };
  expressionsOf(plan).forEach(visit);
  for (const input of childrenOf(plan)) findUses(input, isUse, found);
  return found;
}

/** Each column of a table that a plan uses in a certain way, with its first values. */
export async function* sampleUses<T extends Value>(
  plan: Plan,
  isUse: UseTest,
  context: NoteContext,
): AsyncGenerator<{ use: Expression; name: string; values: T[] }> {
  for (const [id, use] of findUses(plan, isUse)) {
    const origin = findOrigin(plan, id);
    if (!origin) continue;
    const values = await firstValues<T>({ ...origin.scan, columns: [origin.source] }, context);
    yield { use, name: origin.source.column.name, values };
  }
}
