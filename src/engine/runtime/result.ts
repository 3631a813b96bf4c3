import type { Batch } from '../columns/batch.ts';
import { valuesOf, type Vector } from '../columns/vector.ts';
import type { PlanRun } from '../explain/plan-run.ts';
import type { StageGraph } from '../explain/stages.ts';
import type { FileEvent } from '../hdfs/hdfs.ts';
import type { Note } from '../notes/note.ts';
import type { NullStory, ResultCell } from '../notes/nulls/trace-null.ts';
import { HiveError } from '../types/error.ts';
import { printerFor } from '../types/print.ts';
import { type Field, type HiveType, typeName } from '../types/type.ts';
import type { ResultRows } from './result-rows.ts';

/** A value as Hive prints it, or `null` for NULL. */
export type Cell = string | null;

export interface LogLine {
  /** Since the statement began. */
  readonly milliseconds: number;
  readonly message: string;
}

/** What happened in a statement, apart from its rows. */
export interface Report {
  readonly notes: readonly Note[];
  readonly log: readonly LogLine[];
  readonly fileEvents: readonly FileEvent[];
  /** The row at which each reducer's rows start; empty unless SORT BY or the like orders the result. */
  readonly reducerStarts: readonly number[];
  readonly planRuns: readonly PlanRun[];
  /** Its step in the undo history, if it changed files or tables. */
  readonly step?: string;
  /** For a query: finds out why one of its cells is NULL. */
  readonly explainNull?: (cell: ResultCell, signal?: AbortSignal) => Promise<NullStory>;
  /** Whether a table, partition or file that the statement read has changed since. */
  readonly isOutdated?: () => boolean;
}

/** A finished statement. Its rows are kept as columns, and printed only when they are asked for. */
export class Result implements Report {
  /** Empty for a statement that answers with no rows, such as CREATE. */
  readonly fields: readonly Field[];
  /** The fields, with their types as Hive names them. */
  readonly columns: readonly { readonly name: string; readonly type: string }[];
  readonly rows: ResultRows;
  readonly rowCount: number;
  readonly notes: readonly Note[];
  readonly log: readonly LogLine[];
  readonly fileEvents: readonly FileEvent[];
  readonly reducerStarts: readonly number[];
  readonly planRuns: readonly PlanRun[];
  readonly step?: string;
  readonly explainNull: Report['explainNull'];
  readonly isOutdated: Report['isOutdated'];

  constructor(fields: readonly Field[], rows: ResultRows, report: Report) {
    this.fields = fields;
    this.columns = fields.map(({ name, type }) => ({ name, type: typeName(type) }));
    this.rows = rows;
    this.rowCount = rows.file?.rowCount ?? rows.held.reduce((sum, { length }) => sum + length, 0);
    this.notes = report.notes;
    this.log = report.log;
    this.fileEvents = report.fileEvents;
    this.reducerStarts = report.reducerStarts;
    this.planRuns = report.planRuns;
    this.step = report.step;
    this.explainNull = report.explainNull;
    this.isOutdated = report.isOutdated;
  }

  /** The plans that ran, with the rows and time of each operator. */
  get stageGraphs(): StageGraph[] {
    return this.planRuns.map((run) => run.describe());
  }

  /** All rows at once, for work that cannot stream. */
  get batches(): readonly Batch[] {
    if (this.rows.file) throw notInMemory();
    return this.rows.held;
  }

  /** The rows `start` to `end`, from memory or from the disk. */
  read(start = 0, end: number = this.rowCount): AsyncIterable<Batch> | Iterable<Batch> {
    return this.rows.file?.readRows(start, end) ?? rowsBetween(this.rows.held, start, end);
  }

  /** All rows, or up to `count` from row `start` on. */
  async textRows(start = 0, count: number = this.rowCount): Promise<Cell[][]> {
    const parts: Cell[][][] = [];
    for await (const batch of this.read(start, start + count)) parts.push(textRowsOf(batch, this.fields));
    return parts.flat();
  }

  /** As `textRows`, but at once. Of a result that has spilled it reaches only the first rows. */
  window(start: number, count: number): Cell[][] {
    const rows = [...rowsBetween(this.rows.held, start, start + count)].flatMap((batch) =>
      textRowsOf(batch, this.fields),
    );
    if (rows.length < Math.min(count, this.rowCount - start)) throw notInMemory();
    return rows;
  }

  /** Deletes the rows that have spilled, without waiting for the garbage collector. */
  release(): void {
    this.rows.file?.release();
  }
}

function notInMemory(): HiveError {
  return new HiveError('This result is larger than the memory budget, so it is kept on the disk', {
    explanation:
      'It can be scrolled, copied, charted and exported. To sort or filter it, add ORDER BY or WHERE to the query.',
  });
}

/** The rows `start` to `end` of some batches. */
export function* rowsBetween(batches: readonly Batch[], start: number, end: number): Generator<Batch> {
  let offset = 0;
  for (const batch of batches) {
    const [from, to] = [Math.max(start - offset, 0), Math.min(end - offset, batch.length)];
    if (from < to) yield batch.slice(from, to);
    offset += batch.length;
  }
}

export function textRowsOf(batch: Batch, fields: readonly Field[]): Cell[][] {
  const columns = fields.map(({ type }, index) => cellsOf(batch.column(index), type));
  const rows = new Array<Cell[]>(batch.length);
  for (let row = 0; row < rows.length; row++) {
    const cells = new Array<Cell>(columns.length);
    for (let column = 0; column < cells.length; column++) cells[column] = columns[column]![row]!;
    rows[row] = cells;
  }
  return rows;
}

function cellsOf(vector: Vector, type: HiveType): readonly Cell[] {
  const values = valuesOf(vector);
  if (type.kind === 'string' || type.kind === 'varchar') return values as readonly Cell[];
  const print = printerFor(type);
  return values.map((value) => (value === null ? null : print(value)));
}
