// A fix to a table reaches all of its files, and not only the one that earned the note. So it is first run on a copy of
// the metastore, and the files are read both ways.
import { slice } from '../../columns/take.ts';
import { valuesOf } from '../../columns/vector.ts';
import type { TableFile } from '../../execution/scan/reading.ts';
import { listFiles } from '../../execution/scan/table-files.ts';
import type { Finding, FindingKind } from '../../formats/finding.ts';
import type { Decoded } from '../../formats/format.ts';
import type { Table } from '../../metastore/model.ts';
import { newColumn } from '../../plan/columns.ts';
import { canCast, casterFor } from '../../types/cast.ts';
import { HiveError } from '../../types/error.ts';
import { plainPrinterFor } from '../../types/print.ts';
import { isPrimitive, isText } from '../../types/type.ts';
import type { NoteContext } from '../context.ts';
import type { Note } from '../note.ts';
import { TRIED_ON_FILES, withoutFix } from '../tried-fixes.ts';
import type { Evidence } from './evidence.ts';
import { footerRows } from './footer.ts';
import { rootCauses } from './root-causes.ts';

/** Values are compared in this much of a table. A fix that skips lines is checked against every file. */
const TRIAL_BYTES = 16 << 20;
const ROWS_COMPARED = 20_000;

/** Findings that mean lost text, if a fix brings them. */
const DAMAGE: readonly FindingKind[] = ['lost-backslash', 'quoted-line-break', 'unreadable-line'];

/** A file that has one of these is not read as it was meant, so its present values are no standard. */
function isMisread({ kind, column }: Finding): boolean {
  return column === undefined && !['header', 'skipped-row', 'blank-line'].includes(kind);
}

/** The files of a table that are not empty, from all of its partitions. */
export function filesOf(table: Table, context: NoteContext): TableFile[] {
  const partitionColumns = table.partitionColumns.map(({ name, type }) => newColumn(name, type));
  return listFiles({ table, partitionColumns }, context).filter(({ status }) => status.size > 0);
}

async function readEnd(
  file: TableFile,
  end: 'first' | 'last',
  { cache, hdfs, checkpoint }: NoteContext,
): Promise<Required<Decoded> & { bytes: number }> {
  await checkpoint();
  const { reader, read } = await cache.startScan(hdfs, [...file.reading.columns.keys()])(file);
  try {
    const decoded =
      reader.splitCount > 0
        ? await read(end === 'first' ? 0 : reader.splitCount - 1)
        : { length: 0, vectors: [] };
    return { findings: [], ...decoded, bytes: file.status.size / Math.max(1, reader.splitCount) };
  } finally {
    reader.release?.();
  }
}

/** A file that would lose a real row if as many more lines were skipped at the end of each file, or at its start. */
async function fileWithRowsThere(
  table: Table,
  lines: number,
  end: 'first' | 'last',
  context: NoteContext,
): Promise<string | undefined> {
  for (const file of filesOf(table, context)) {
    const { length, findings } = await readEnd(file, end, context);
    const spare =
      end === 'first'
        ? (findings.find(({ kind }) => kind === 'header')?.count ?? 0)
        : footerRows(findings, length);
    if (spare < Math.min(lines, length)) return file.status.path;
  }
  return undefined;
}

/** The first of these columns with a value that the new reading changes. What was NULL for not fitting may gain one. */
function changedColumn(
  columns: readonly number[],
  files: readonly TableFile[],
  [before, after]: readonly Decoded[],
): string | undefined {
  const end = Math.min(before!.length, ROWS_COMPARED);
  const isChanged = (column: number): boolean => {
    const [was, is] = files.map(({ reading }) => reading.columns[column]!.type);
    const [back, print] = [casterFor(is!, was!), plainPrinterFor(was!)];
    const now = valuesOf(slice(after!.vectors[column]!, 0, end));
    return valuesOf(slice(before!.vectors[column]!, 0, end)).some((value, row) => {
      if (value === null) return isText(was!) && now[row] !== null && now[row] !== '';
      if (typeof value === 'string' && value.includes('\ufffd')) return false;
      const kept = now[row] === null ? null : back(now[row]!);
      return kept !== value && (kept === null || print(kept) !== print(value));
    });
  };
  const changed = end > 0 ? columns.find(isChanged) : undefined;
  return changed === undefined ? undefined : files[0]!.reading.columns[changed]!.name;
}

async function harmOfScript(
  script: string,
  { table, finding, path }: Evidence,
  context: NoteContext,
): Promise<string | undefined> {
  const trial = await context.afterScript?.(script);
  const fixed = trial?.metastore.findTable(table.database, table.name);
  if (!trial || !fixed) return 'fail';
  const isCause = ({ kind, column }: Finding): boolean => kind === finding.kind && column === finding.column;
  const fixedFiles = new Map(filesOf(fixed, trial).map((file) => [file.status.path, file]));
  const isEvidence = ({ status }: TableFile): number => Number(status.path === path);
  let bytes = 0;
  for (const file of filesOf(table, context).sort((a, b) => isEvidence(b) - isEvidence(a))) {
    if (bytes > TRIAL_BYTES) break;
    const where = file.status.path;
    const pair = [file, fixedFiles.get(where)!];
    const [before, after] = [await readEnd(file, 'first', context), await readEnd(pair[1]!, 'first', trial)];
    bytes += before.bytes;
    const { columns } = file.reading;
    if (after.length < before.length) return `drop rows of ${where}`;
    if (rootCauses(after.findings, after.length, columns.length).some(isCause))
      return `not mend all of ${where}`;
    const isNew = ({ kind }: Finding): boolean =>
      DAMAGE.includes(kind) && !before.findings.some((old) => old.kind === kind);
    if (after.findings.some(isNew)) return `damage other values in ${where}`;
    const hasCause = where === path || before.findings.some(isCause);
    const flattened = columns.find(({ type }, at) => !canCast(pair[1]!.reading.columns[at]!.type, type));
    if (flattened) return `make plain text of ${flattened.name}`;
    // Another encoding moves no field, so the letters that were readable must stay as they are.
    const cutsAnew = finding.column === undefined && finding.kind !== 'not-utf8';
    if (cutsAnew && (hasCause || before.findings.some(isMisread))) continue;
    const cutsParts = finding.kind === 'wrong-item-separator' || finding.kind === 'wrong-key-separator';
    const mayChange = (column: number): boolean =>
      hasCause && (cutsParts ? !isPrimitive(columns[column]!.type) : column === finding.column);
    const changed = changedColumn(
      [...columns.keys()].filter((column) => !mayChange(column)),
      pair,
      [before, after],
    );
    if (changed) return `change values of ${changed} in ${where}`;
  }
  return undefined;
}

/** What a fix would do wrong, as the end of a sentence. */
async function harmOf(
  { fix, skips }: FileNote,
  evidence: Evidence,
  context: NoteContext,
): Promise<string | undefined> {
  if (fix?.kind !== 'run') return undefined;
  if (!skips) return harmOfScript(fix.script, evidence, context);
  const path = await fileWithRowsThere(evidence.table, skips.lines, skips.end, context);
  return path && `drop a real row of ${path}, since it holds for every file of the table`;
}

export interface FileNote extends Note {
  /** The further lines that the fix leaves out of each file. */
  readonly skips?: { readonly lines: number; readonly end: 'first' | 'last' };
}

/** The note with its fix only if that removes the cause and loses nothing. */
export async function withTriedFix(tried: FileNote, evidence: Evidence, context: NoteContext): Promise<Note> {
  const { skips: _, ...note } = tried;
  const harm = await harmOf(tried, evidence, context).catch(async (error: unknown) => {
    if (!(error instanceof HiveError)) throw error;
    // Stop is such an error too, and is thrown again here.
    await context.checkpoint();
    return 'leave a file unreadable';
  });
  if (harm) return withoutFix(note, harm);
  if (note.fix?.kind === 'run') TRIED_ON_FILES.add(note.fix);
  return note;
}
