import './polyfills.ts';
import { expose, proxy } from 'comlink';
import type { BridgeLink } from '../connection/cluster/bridge-client.ts';
import type { ConnectionEvent, ConnectionStatus } from '../connection/connection.ts';
import { failureOf } from '../connection/failure.ts';
import { localConnection } from '../connection/local/local-connection.ts';
import type { SessionKeeper } from '../connection/local/sessions.ts';
import { MAIN_SESSION } from '../connection/queries.ts';
import type { Watch } from '../connection/watch.ts';
import { parseStatement } from '../engine/language.ts';
import { loadWarmUp, type SessionState, WorkerPool, Workspace } from '../engine/running.ts';
import { MemoryStore } from '../engine/store.ts';
import { loadImporter } from '../importer/load-importer.ts';
import { runTransformScript } from '../shell/transform-runner.ts';
import { IdleTime } from './idle-time.ts';
import { IndexedDbStore, LEASE_MILLISECONDS } from './indexed-db-store.ts';
import type { Call, EngineApi, Notice, Opening, Reply, Services } from './protocol.ts';
import { SessionPresence } from './session-presence.ts';
import { CodeHold } from './shares/code-hold.ts';
import { StorageError } from './storage-errors.ts';
import { UTC } from '../engine/values.ts';
import { BROWSER_THREADS } from './threads.ts';
import { yieldToHost } from './yield-to-host.ts';

/** Housekeeping stays out of the way of the first query. */
const FIRST_TIDY_MILLISECONDS = 3000;

type Service = Record<string, (...args: unknown[]) => Promise<unknown>>;

let connection: Promise<Partial<Services>>;
let epoch = performance.timeOrigin;
const running = new Map<number, AbortController>();
const idle = new IdleTime();
const untoldEvents: ConnectionEvent[] = [];

function tell(notice: Notice): void {
  postMessage(notice);
}

/** A commit causes several events at once, and they share a message. */
function tellEvent(event: ConnectionEvent): void {
  if (untoldEvents.push(event) === 1)
    queueMicrotask(() => tell({ notice: 'events', events: untoldEvents.splice(0) }));
}

function tellStatus(status: ConnectionStatus): void {
  tellEvent({ kind: 'status', status });
}

/** `Date.now()` is too coarse for timings. */
function clock(): number {
  return epoch + performance.now();
}

/** `performance.now()` falls behind while a laptop sleeps. */
function setClock(): void {
  if (Math.abs(Date.now() - clock()) > 1000) epoch = Date.now() - performance.now();
}

/** Long enough that the next statement of a script comes first. */
function pause(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, 100));
}

function keepTidy(tidy: () => Promise<unknown>[], delay: number): void {
  // What cannot be tidied now, as on a full disk, is tried again next time.
  setTimeout(() => void Promise.allSettled(tidy()).then(() => keepTidy(tidy, LEASE_MILLISECONDS)), delay);
}

async function warmUpWhenIdle(): Promise<void> {
  await idle.wait();
  await (await loadWarmUp()).warmUp({ clock, yieldToHost: idle.wait });
}

async function open({
  workspace: name,
  timeZone = UTC,
  share,
  sessions,
}: Opening): Promise<Partial<Services>> {
  const stored = share?.isInMemory ? undefined : await IndexedDbStore.open(name, tellStatus);
  const code = new CodeHold(share !== undefined);
  const workspace = await Workspace.open({
    store: stored ?? new MemoryStore(),
    clock,
    timeZone,
    pause,
    yieldToHost,
    pool: new WorkerPool(BROWSER_THREADS),
    picturesShuffles: true,
    checkCodeAllowed: code.check,
    runScript(...args) {
      code.check();
      return runTransformScript(...args);
    },
  });
  const presence = stored && new SessionPresence(name);
  if (presence)
    keepTidy(
      () => [stored.tidy(), presence.survey().then((survey) => workspace.removeAbandonedScratch(survey))],
      FIRST_TIDY_MILLISECONDS,
    );
  const opened =
    share && (await (await import('../sharing/install.ts')).installShare(workspace, share.source));
  const keeper: SessionKeeper = {
    states: new Map<string, Partial<SessionState>>([
      ...(opened ? [[MAIN_SESSION, opened.session] as const] : []),
      ...sessions,
    ]),
    onState(session, state) {
      if (state) presence?.add(state.id);
      tell({ notice: 'session', name: session, state });
    },
  };
  const local = await localConnection(workspace, keeper, loadImporter, async (...args) =>
    (await import('../sharing/sharing.ts')).sharingOf(...args),
  );
  local.subscribe(tellEvent);
  tellStatus('ready');
  // Without it, as when its code cannot be fetched, first runs are only slower.
  void Promise.allSettled([warmUpWhenIdle()]);
  return { ...local, code };
}

async function openCluster(bridge: BridgeLink): Promise<Partial<Services>> {
  const [{ bridgeClient }, { clusterConnection }] = await Promise.all([
    import('../connection/cluster/bridge-client.ts'),
    import('../connection/cluster/cluster-connection.ts'),
  ]);
  const cluster = clusterConnection(bridgeClient(bridge), { clock, yieldToHost });
  cluster.subscribe(tellEvent);
  return cluster;
}

async function perform({ id, service, method, args, watched }: Call): Promise<unknown> {
  setClock();
  const stop = new AbortController();
  const watch: Watch<unknown> = {
    signal: stop.signal,
    onProgress: (progress) => tell({ notice: 'progress', call: id, progress }),
  };
  running.set(id, stop);
  try {
    const methods = (await connection)[service] as unknown as Service;
    return await methods[method]!(...args, ...(watched ? [watch] : []));
  } finally {
    running.delete(id);
  }
}

function replyWith(work: Promise<unknown>): Promise<Reply> {
  return work.then(
    (value) => ({ value }),
    (error: unknown) => ({ failure: failureOf(error) }),
  );
}

expose({
  open(opening) {
    connection = opening.bridge ? openCluster(opening.bridge) : open(opening);
    // Builds the parser while the browser opens the database.
    parseStatement('select 1');
    const held = new Promise((resolve) => {
      if (!isSecureContext) return resolve(undefined);
      navigator.locks.request(opening.lifeline, () => new Promise(() => resolve(undefined))).catch(resolve);
    });
    connection.catch((error: unknown) => {
      tellStatus(error instanceof StorageError ? error.status : 'unavailable');
    });
    return replyWith(Promise.all([connection, held]).then(() => undefined));
  },
  call: (call) => replyWith(idle.during(() => perform(call))),
  stop: (id) => running.get(id)?.abort(),
  ping() {},
  async openAssistant(catalog, listFiles) {
    const { Assistant } = await import('../assist/assistant.ts');
    return proxy(new Assistant(catalog, { listFiles, yieldToHost }));
  },
} satisfies EngineApi);
