import type { LocalConnection } from '../connection/connection.ts';
import { failureOf } from '../connection/failure.ts';
import type { Outcome, Queries } from '../connection/queries.ts';
import type { Watch } from '../connection/watch.ts';
import { DEFAULT_DATABASE } from '../engine/running.ts';
import { EngineClient } from './engine-client.ts';
import type { ServiceName, Services } from './protocol.ts';

export const DEFAULT_WORKSPACE = 'default';

/** Starts the engine on a workspace of this browser, making it if it is new. Calls wait until the engine is up. */
export function connectToWorkspace(workspace = DEFAULT_WORKSPACE, timeZone?: string): LocalConnection {
  return connectionOver(new EngineClient({ workspace, timeZone }));
}

export function connectionOver(client: EngineClient): LocalConnection {
  return {
    queries: remote(client, 'queries', { execute: (...args) => execute(client, ...args) }),
    results: remote(client, 'results'),
    catalog: remote(client, 'catalog'),
    files: remote(client, 'files'),
    imports: remote(client, 'imports'),
    documents: remote(client, 'documents'),
    history: remote(client, 'history'),
    maintenance: remote(client, 'maintenance'),
    sharing: remote(client, 'sharing'),
    timeZone: client.timeZone,
    subscribe: (listener) => client.subscribe(listener),
    close: async () => client.close(),
  };
}

/** A service whose methods, but for those given, run in the worker. */
export function remote<Name extends ServiceName>(
  client: EngineClient,
  service: Name,
  own: Partial<Services[Name]> = {},
): Services[Name] {
  const forward = (method: string, args: unknown[]): Promise<unknown> => {
    const last = args.at(-1);
    // A document is the one argument that may be any object, and it never comes last.
    return isWatch(last)
      ? client.call(service, method, args.slice(0, -1), last)
      : client.call(service, method, args);
  };
  return new Proxy(own, {
    get: (target, method) =>
      typeof method === 'symbol' || method === 'then' || method in target
        ? Reflect.get(target, method)
        : (...args: unknown[]) => forward(method, args),
  }) as Services[Name];
}

function isWatch(value: unknown): value is Watch<unknown> {
  return typeof value === 'object' && value !== null && ('signal' in value || 'onProgress' in value);
}

/** A statement has an outcome even if its worker does not live to tell it. */
export async function execute(
  client: EngineClient,
  ...[session, statement, watch]: Parameters<Queries['execute']>
): Promise<Outcome> {
  const started = performance.now();
  try {
    return (await client.call(
      'queries',
      'execute',
      [session, statement],
      watch as Watch<unknown>,
    )) as Outcome;
  } catch (error) {
    return {
      ...(watch?.signal?.aborted ? { status: 'stopped' } : { status: 'failed', failure: failureOf(error) }),
      notes: [],
      log: [],
      fileEvents: [],
      milliseconds: performance.now() - started,
      database: client.sessionState(session)?.database ?? DEFAULT_DATABASE,
    };
  }
}
