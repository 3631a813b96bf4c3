import type { ScanReport } from '../../execution/scan/context.ts';
import type { NoteContext } from '../context.ts';
import type { Note } from '../note.ts';

/** Turns what a scan came across into notes. For a clean table, the code that words them is not even loaded. */
export async function scanNotes(report: ScanReport, context: NoteContext): Promise<Note[]> {
  const { table } = report.scan;
  const notes: Note[] = [];
  // People put folders into an external table by hand. In a managed one that is looked for only if nothing is found.
  if (report.listed === 0 || (table.kind === 'external' && table.partitionColumns.length > 0)) {
    const note = (await import('./missing-rows.ts')).missingRowsNote(report, context);
    if (note) notes.push(note);
  }
  if (report.files.length > 0)
    notes.push(...(await (await import('./finding-notes.ts')).findingNotes(report, context)));
  return notes;
}
