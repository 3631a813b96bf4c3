import type { ScanReport } from '../../execution/scan/context.ts';
import { enumerate } from '../../types/wording.ts';
import type { NoteContext } from '../context.ts';
import type { Note } from '../note.ts';
import type { Evidence } from './evidence.ts';
import { withTriedFix } from './fix-trial.ts';
import { footerRows } from './footer.ts';
import { rootCauses } from './root-causes.ts';
import { KINDS_IN_ORDER, noteOf } from './wording.ts';

/** Past this many, columns are only named. */
const MAX_COLUMN_NOTES = 5;

function gatherEvidence({ scan, files, complete }: ScanReport): Evidence[] {
  const lastColumn = Math.max(
    -1,
    ...scan.columns.map(({ origin }) => (origin.kind === 'stored' ? origin.index : -1)),
  );
  const gathered = new Map<
    string,
    { evidence: Evidence; count: number; files: number; partitions: Set<Evidence['partitions'][number]> }
  >();
  for (const { file, tally, headerLines, finished } of files) {
    const { storage, layout } = file.reading;
    for (const finding of rootCauses(tally.findings, tally.rows, lastColumn)) {
      const key = `${finding.kind} ${finding.column}`;
      const rows = finished ? tally.rows : undefined;
      const evidence = {
        table: scan.table,
        partitions: [],
        finding,
        path: file.status.path,
        serde: storage.serde,
        layout,
        headerLines,
        rows,
        footerRows: finished ? footerRows(tally.findings, tally.rows) : 0,
        count: 0,
        files: 0,
        complete,
      };
      const sum = gathered.get(key) ?? { evidence, count: 0, files: 0, partitions: new Set() };
      gathered.set(key, sum);
      sum.count += finding.count;
      sum.files++;
      if (file.partition) sum.partitions.add(file.partition);
    }
  }
  return [...gathered.values()].map(({ evidence, count, files, partitions }) => ({
    ...evidence,
    count,
    files,
    partitions: [...partitions],
  }));
}

/** A note for each thing that was amiss in the files of a scan, however many files have it. */
export async function findingNotes(report: ScanReport, context: NoteContext): Promise<Note[]> {
  const rank = ({ finding }: Evidence): number => KINDS_IN_ORDER.indexOf(finding.kind);
  const all = gatherEvidence(report).sort(
    (a, b) => rank(a) - rank(b) || (a.finding.column ?? 0) - (b.finding.column ?? 0),
  );
  const surplus = all.filter(({ finding }) => finding.column !== undefined).slice(MAX_COLUMN_NOTES);
  const notes: Note[] = [];
  for (const evidence of all)
    if (!surplus.includes(evidence)) notes.push(await withTriedFix(noteOf(evidence), evidence, context));
  if (surplus.length === 0) return notes;
  const names = new Set(surplus.map(({ finding, layout }) => layout.columns[finding.column!]!.name));
  const message = `Something is amiss in ${enumerate([...names])} too. Select such a column alone to hear why.`;
  return [...notes, { cause: 'more-columns', message }];
}
