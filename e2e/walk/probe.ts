import type { BrowserContext, Page } from '@playwright/test';
import type { LocalConnection } from '../../src/connection/connection.ts';
import { DATABASES, HOME, type Table } from './model.ts';

type Services = Pick<LocalConnection, 'files' | 'catalog' | 'queries' | 'history'>;

declare global {
  /** The services of the tab's own engine. The walk only reads through them. */
  var probedEngine: Services;
}

/** Reading every file and table through the views would take seconds a step, so the walk asks the tab's worker. */
export async function installProbe(context: BrowserContext): Promise<void> {
  await context.addInitScript(() => {
    let engine: Worker;
    let lastId = 0;
    const waiting = new Map<string, (reply: { value?: unknown; failure?: unknown }) => void>();
    globalThis.Worker = class extends Worker {
      constructor(url: string | URL, options?: WorkerOptions) {
        super(url, options);
        if (options?.name !== 'engine') return;
        // oxlint-disable-next-line typescript/no-this-alias -- the page never shows its worker
        engine = this;
        this.addEventListener('message', ({ data }) => waiting.get(data.id)?.(data.value));
      }
    };
    const call = (service: string, method: string, args: unknown[]) =>
      new Promise((resolve, reject) => {
        const id = `probe ${++lastId}`;
        waiting.set(id, ({ value, failure }) => {
          waiting.delete(id);
          if (failure) reject(new Error(JSON.stringify(failure)));
          else resolve(value);
        });
        // Comlink's message for `EngineApi.call`. The page's own calls have positive ids.
        const value = { id: -lastId, service, method, args, watched: false };
        engine.postMessage({ id, type: 'APPLY', path: ['call'], argumentList: [{ type: 'RAW', value }] });
      });
    const serviceNamed = (service: string) =>
      new Proxy(
        {},
        {
          get:
            (_, method: string) =>
            (...args: unknown[]) =>
              call(service, method, args),
        },
      );
    globalThis.probedEngine = new Proxy({} as Services, {
      get: (_, service: string) => serviceNamed(service),
    });
  });
}

export function readFiles(page: Page): Promise<Record<string, string | null>> {
  return page.evaluate(async (home) => {
    const { files } = probedEngine;
    const tree: Record<string, string | null> = {};
    async function read(folder: string): Promise<void> {
      const entries = (await files.list(folder)).filter(({ name }) => name !== '.Trash');
      await Promise.all(
        entries.map(async ({ path, kind, size }) => {
          tree[path] = kind === 'file' ? new TextDecoder().decode(await files.read(path, 0, size)) : null;
          if (kind !== 'file') await read(path);
        }),
      );
    }
    await read(home);
    return tree;
  }, HOME);
}

export function readTables(page: Page): Promise<[name: string, table: Omit<Table, 'id'>][]> {
  return page.evaluate(async (databases) => {
    const { catalog, queries } = probedEngine;
    const tables: [string, Omit<Table, 'id'>][] = [];
    for (const database of databases) {
      for (const { name } of await catalog.listTables(database)) {
        const { storage } = (await catalog.describeTable(database, name))!;
        const { result, failure } = await queries.execute('probe', `select * from ${database}.${name}`);
        const rows = result ? await queries.fetchRows(result.id, 0, result.rowCount) : [[failure!.headline]];
        if (result) void queries.release(result.id);
        const columns = storage.columns.map((column) => column.name);
        tables.push([`${database}.${name}`, { columns, location: storage.location, rows }]);
      }
    }
    return tables;
  }, DATABASES);
}

export function readStepIds(page: Page): Promise<string[]> {
  return page.evaluate(async () => (await probedEngine.history.list()).steps.map(({ id }) => id));
}
