import type { Expression } from '../../plan/expression.ts';
import type { Plan, Scan, ScanColumn } from '../../plan/plan.ts';
import { childrenOf } from '../../plan/traverse.ts';
import type { Note, Span } from '../../types/error.ts';
import { compareText } from '../../types/compare.ts';
import { isText } from '../../types/type.ts';
import type { Analysis } from '../analysis.ts';

/** A place where a text column is sorted, or compared by size. That surprises only if it holds numbers. */
export interface TextOrdering {
  readonly column: number;
  readonly span: Span;
  /** The texts that it is compared with. */
  readonly limits: readonly string[];
}

const NUMBER = /^\s*[-+]?(\d+\.?\d*|\.\d+)\s*$/;

/** A header that was read as data does not make a column one of words. */
const WORDS_ALLOWED = 2;

export function watchTextOrder(
  value: Expression,
  span: Span,
  analysis: Analysis,
  others: readonly Expression[] = [],
): void {
  if (value.kind !== 'column' || !isText(value.type) || !others.every(({ type }) => isText(type))) return;
  const limits = others.flatMap((other) =>
    other.kind === 'literal' && other.value !== null ? [other.value as string] : [],
  );
  if (limits.every((limit) => NUMBER.test(limit)))
    analysis.recordTextOrdering({ column: value.id, span, limits });
}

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

/** A note, if these values of the column are numbers whose order as text is not their order as numbers. */
export function textOrderNote(
  { span, limits }: TextOrdering,
  values: readonly string[],
  text: string,
): Note | undefined {
  const numbers: string[] = [];
  let words = 0;
  for (const value of values) {
    if (NUMBER.test(value)) numbers.push(value);
    else if (value !== '' && ++words > WORDS_ALLOWED) return undefined;
  }
  if (numbers.length <= words) return undefined;
  const sorted = [...numbers, ...limits].sort(compareText);
  const at = sorted.findIndex((value, i) => Number(value) > Number(sorted[i + 1]));
  if (at < 0) return undefined;
  const written = text.slice(span.start, span.end);
  const cast = `CAST(${written} AS ${numbers.some((number) => number.includes('.')) ? 'DOUBLE' : 'BIGINT'})`;
  const isPosition = /^\d+$/.test(written);
  return {
    cause: 'numbers-as-text',
    message: `${isPosition ? `Column ${written}` : written} holds numbers but is text, which is compared letter by letter: '${sorted[at]}' comes before '${sorted[at + 1]}'. CAST it to compare the numbers.`,
    span,
    fix: isPosition ? undefined : { kind: 'edit', label: `Use ${cast}`, span, text: cast },
  };
}
