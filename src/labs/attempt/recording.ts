import type { LocalConnection } from '../../connection/connection.ts';
import { MAIN_SESSION, type Queries } from '../../connection/queries.ts';
import { sourcesOf } from '../checks/sources.ts';
import { byteStringOf } from '../formats/base64.ts';
import { type Action, REPLAYED_CALLS, type ReplayedCall } from '../formats/submission.ts';
import { packArguments } from './call-arguments.ts';
import { byteStringAt, changesMadeBy, deletedPaths, isQuery, type Method, methodOf } from './calls.ts';
import type { Journal } from './journal.ts';

const MAX_UPLOAD_BYTES = 2e6;

/** Where a recording connection sends what is done through it. */
export interface Recorder {
  readonly journal: Journal;
  /** The lab checks which tables a query reads. */
  readonly needsSources: boolean;
  /** The id of the shell line that is running, if this is a shell's connection. */
  readonly line?: () => string | undefined;
  readonly record: (action: Action) => Promise<void>;
  /** The editor has saved a file. Each character is a byte. */
  readonly onEdit: (path: string, before: string, after: string) => void;
  readonly onExport: (bytes: string) => void;
  /** Awaited after each change or query, before the student can do the next. */
  readonly afterWork: () => Promise<void>;
}

/** The same workspace, through which every change is recorded, from whichever view it comes. */
export function recording(inner: LocalConnection, recorder: Recorder): LocalConnection {
  const { journal, record, afterWork } = recorder;
  const sessionOf = (name: string): string => `${name}@${journal.page}`;

  const execute: Queries['execute'] = async (name, text, watch) => {
    const outcome = await inner.queries.execute(name, text, watch);
    const { status, result, step: change, database } = outcome;
    const [session, line] = [sessionOf(name), recorder.line?.()];
    // Other sessions are Skep's own, such as those of a table's preview and a function's trial.
    const isStudents = !watch?.isInternal && (name === MAIN_SESSION || line !== undefined);
    if (status !== 'succeeded' || !(isStudents || change)) return outcome;
    // A sourced file may set variables before its query.
    if (!result || change || /^source\b/i.test(text))
      await record({ kind: 'statement', session, text, change });
    if (result && isQuery(text, outcome)) {
      const sources = recorder.needsSources ? await sourcesOf(inner, name, text, database) : [];
      journal.hold({ moment: journal.now(), session, text, line, result, sources });
    }
    if (result || change) await afterWork();
    return outcome;
  };

  const unsetVariable: Queries['unsetVariable'] = async (name, variable) => {
    await inner.queries.unsetVariable!(name, variable);
    await record({ kind: 'unset', session: sessionOf(name), variable });
  };

  async function recordCall<T>(method: ReplayedCall, given: unknown[], call: () => Promise<T>): Promise<T> {
    const trash =
      method === 'files.restore' || method === 'files.purge' ? await deletedPaths(inner) : undefined;
    let answer!: T;
    const changes = await changesMadeBy(inner, async () => (answer = await call()));
    const args = await packArguments(given.filter(isData), MAX_UPLOAD_BYTES);
    await record(
      args
        ? { kind: 'call', method, args, trash, change: changes.at(-1) }
        : { kind: 'gap', reason: `Files over ${MAX_UPLOAD_BYTES / 1e6} MB are not handed in.` },
    );
    await afterWork();
    return answer;
  }

  const call =
    (method: ReplayedCall): Method =>
    (...args) =>
      recordCall(method, args, () => methodOf(inner, method)(...args));

  /** A file's content id will be another in the replay. */
  const save: LocalConnection['files']['save'] = async (path, data, contentId) => {
    const before = await byteStringAt(inner, path);
    const saved = await recordCall('files.write', [path, data, 'replace'], () =>
      inner.files.save(path, data, contentId),
    );
    recorder.onEdit(path, before, await byteStringOf(data));
    return saved;
  };

  const exportRows: LocalConnection['results']['export'] = async (source, format, watch) => {
    const query = 'result' in source ? journal.queryOf(source.result) : undefined;
    const exported = await inner.results.export(source, format, watch);
    if (query && exported.data.size <= MAX_UPLOAD_BYTES) {
      const { moment, session, text } = query;
      recorder.onExport(await byteStringOf(exported.data));
      await journal.save({
        moment: `${moment}-${format}`,
        action: { kind: 'export', session, text, format },
      });
    }
    return exported;
  };

  const travel = (kind: 'undo' | 'redo') => async (changes: readonly string[]) => {
    await inner.history[kind](changes);
    await record({ kind, changes: [...changes] });
    await afterWork();
  };

  const restore: LocalConnection['maintenance']['restore'] = async (...args) => {
    const restored = await inner.maintenance.restore(...args);
    await record({ kind: 'gap', reason: 'What a backup brought back is not handed in.' });
    return restored;
  };

  const overrides = new Map<string, unknown>([
    ...REPLAYED_CALLS.map((method) => [method, call(method)] as const),
    ['queries.execute', execute],
    ['queries.release', (result: string) => journal.release(result)],
    ['queries.unsetVariable', unsetVariable],
    ['results.export', exportRows],
    ['files.save', save],
    ['history.undo', travel('undo')],
    ['history.redo', travel('redo')],
    ['maintenance.restore', restore],
  ]);
  const watched = <T extends object>(name: string, service: T): T =>
    new Proxy(service, {
      get: (_, key) => overrides.get(`${name}.${String(key)}`) ?? Reflect.get(service, key),
    });
  return {
    ...inner,
    queries: watched('queries', inner.queries),
    results: watched('results', inner.results),
    files: watched('files', inner.files),
    imports: watched('imports', inner.imports),
    history: watched('history', inner.history),
    maintenance: watched('maintenance', inner.maintenance),
  };
}

/** False for a `Watch`, and for an argument that was left out. */
function isData(arg: unknown): boolean {
  return arg !== undefined && !(arg instanceof Object && ('signal' in arg || 'onProgress' in arg));
}
