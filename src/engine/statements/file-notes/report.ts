import type { ScanReport } from '../../execution/scan/context.ts';
import type { StatementContext } from '../context.ts';

/** Turns what a scan came across into notes. For a clean table, the code that words them is not even loaded. */
export async function noteScan(report: ScanReport, context: StatementContext): Promise<void> {
  const { table } = report.scan;
  // People put folders into an external table by hand. In a managed one that is looked for only if nothing is found.
  if (report.listed === 0 || (table.kind === 'external' && table.partitionColumns.length > 0)) {
    const note = (await import('./missing-rows.ts')).missingRowsNote(report, context);
    if (note) context.note(note);
  }
  if (report.files.length > 0)
    (await import('./finding-notes.ts')).findingNotes(report).forEach(context.note);
}
