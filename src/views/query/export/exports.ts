import { create } from 'zustand';
import type { Watch } from '../../../connection/watch.ts';
import type { Variables } from '../../../connection/queries.ts';
import type { Exported, ExportSource, RowProgress } from '../../../connection/results.ts';
import type { ExportFormat } from '../../../exporter/formats.ts';
import { download } from '../../../ui/download.ts';
import { countOf, formatBytes } from '../../../ui/format.ts';
import { notify, notifyFailure } from '../../../ui/notifications.ts';
import type { WorkbenchConnection } from '../../workbench/connection.ts';
import { warnBeforeLeaving } from '../../workbench/leave-warning.ts';
import { mainSessionOf } from '../../workbench/session.ts';

/** Rows that can be written to a file. */
export interface Exportable {
  /** The file's name, without an extension. */
  readonly title: string;
  readonly source: ExportSource;
  /** Those that a query which has to run again was run with. */
  readonly variables?: Variables;
  /** How many rows the user's filters hide. */
  readonly hiddenRows: number;
}

interface ExportJob {
  readonly id: number;
  readonly title: string;
  readonly progress?: RowProgress;
  readonly stop: () => void;
}

/** An export goes on while the user runs other queries. */
export const useExports = create<readonly ExportJob[]>(() => []);

warnBeforeLeaving(() => useExports.getState().length > 0);

let lastId = 0;

/** Shows the work's progress while it runs, and tells of its failure. */
export async function runExport(
  name: string,
  work: (watch: Watch<RowProgress>) => Promise<void>,
): Promise<void> {
  const id = ++lastId;
  const stopper = new AbortController();
  useExports.setState(
    (jobs) => [...jobs, { id, title: `Writing ${name}`, stop: () => stopper.abort() }],
    true,
  );
  try {
    await work({
      signal: stopper.signal,
      onProgress: (progress) =>
        useExports.setState((jobs) => jobs.map((job) => (job.id === id ? { ...job, progress } : job)), true),
    });
  } catch (error) {
    if (!stopper.signal.aborted) notifyFailure(`${name} was not written`, error);
  }
  useExports.setState((jobs) => jobs.filter((job) => job.id !== id), true);
}

export function describeExport({ data, rowCount, notes }: Exported, { hiddenRows }: Exportable): string {
  const hidden = hiddenRows > 0 ? [`Your search and filters left out ${countOf(hiddenRows, 'row')}.`] : [];
  return [`${countOf(rowCount, 'row')}, ${formatBytes(data.size)}.`, ...hidden, ...notes].join(' ');
}

export async function exportRows(
  connection: WorkbenchConnection,
  { source, variables = [] }: Exportable,
  format: ExportFormat,
  watch: Watch<RowProgress>,
): Promise<Exported> {
  const write = (): Promise<Exported> => connection.results.export(source, format, watch);
  if ('result' in source) return write();
  const exported = await mainSessionOf(connection).within(
    { database: source.database, variables },
    (session) => session.enter().then(write),
    watch,
  );
  watch.signal?.throwIfAborted();
  return exported!;
}

export function downloadRows(
  connection: WorkbenchConnection,
  rows: Exportable,
  format: Exclude<ExportFormat, 'plain-csv'>,
): Promise<void> {
  const name = `${rows.title}.${format}`;
  return runExport(name, async (watch) => {
    const exported = await exportRows(connection, rows, format, watch);
    download(name, exported.data);
    notify({
      tone: exported.notes.length > 0 ? 'note' : 'success',
      title: `Downloaded ${name}`,
      detail: describeExport(exported, rows),
    });
  });
}
