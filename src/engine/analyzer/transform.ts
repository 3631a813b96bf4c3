import { formatOfClauses } from '../formats/format-clauses.ts';
import { newColumn } from '../plan/columns.ts';
import type { Expression } from '../plan/expression.ts';
import type { Plan, RowFormat, Transform } from '../plan/plan.ts';
import type { TransformClause } from '../syntax/tree/query.ts';
import type { RowFormatNode } from '../syntax/tree/row-format.ts';
import { STRING } from '../types/type.ts';
import type { Analysis } from './analysis.ts';

/** A command reads and writes fields with tabs between them, unless a ROW FORMAT says otherwise. */
function rowFormatOf(rowFormat: RowFormatNode | undefined, lastTakesRest = false): RowFormat {
  const { serde, serdeProperties: given } = formatOfClauses({ rowFormat });
  const serdeProperties = new Map(rowFormat?.kind === 'serde' ? given : [['field.delim', '\t'], ...given]);
  if (lastTakesRest) serdeProperties.set('serialization.last.column.takes.rest', 'true');
  return { serde, serdeProperties };
}

/** Without AS, the text up to the first tab is `key`, and the rest of the line is `value`. */
export function transformRows(
  input: Plan,
  args: readonly Expression[],
  clause: TransformClause,
  analysis: Analysis,
): Transform {
  const seen = new Set<string>();
  for (const { text, span } of clause.columns?.map(({ name }) => name) ?? []) {
    if (seen.has(text)) throw analysis.error(`Column alias already exists: ${text}`, { code: 10074, span });
    seen.add(text);
  }
  const columns = clause.columns?.map(({ name, type }) =>
    newColumn(name.text, analysis.inZone(type ?? STRING)),
  );
  return {
    kind: 'transform',
    input,
    args,
    command: clause.command.value,
    columns: columns ?? [newColumn('key', STRING), newColumn('value', STRING)],
    inputFormat: rowFormatOf(clause.inputFormat),
    outputFormat: rowFormatOf(clause.outputFormat, !columns),
  };
}
