import { connectToWorkspace } from '../../../src/browser/connect.ts';
import { IndexedDbStore } from '../../../src/browser/indexed-db-store.ts';
import { contentsOf } from '../../../src/connection/local/testing/contents.ts';
import { run } from '../../../src/connection/local/testing/scripts.ts';
import { Shelf } from '../../../src/connection/shelf.ts';
import { ageLeases, emptyDisk, fillDisk, withDatabase } from './disk.ts';
import { furnish, type Operation, type OperationName, OPERATIONS } from './operations.ts';

/** What differs between two runs of one operation. */
const INCIDENTAL = ['modified', 'created', 'transient_lastDdlTime', 'deletion'];

let worker: Worker;
globalThis.Worker = class extends Worker {
  constructor(...args: ConstructorParameters<typeof Worker>) {
    super(...args);
    worker = this as Worker;
  }
};

const connection = connectToWorkspace();

function nextStatus(wanted: string) {
  return new Promise<void>((resolve) => {
    connection.subscribe((event) => event.kind === 'status' && event.status === wanted && resolve());
  });
}

const FAULTS = {
  async kill() {
    const restarting = nextStatus('restarting');
    worker.terminate();
    await restarting;
  },
  reload: async () => location.reload(),
};

/** One tab of the workbench without its views: the real connection, worker and store. */
const tab = {
  async furnish() {
    await furnish(connection);
    await connection.history.createCheckpoint('start');
  },

  async prepare(name: OperationName) {
    await connection.history.restoreCheckpoint('start');
    await connection.history.clear();
    await (OPERATIONS[name] as Operation).prepare?.(connection);
  },

  /** A fault that the page can cause is timed here, where the timing is finest. */
  async perform(name: OperationName, fault?: keyof typeof FAULTS, delay = 0) {
    const started = performance.now();
    const struck = fault && new Promise((resolve) => setTimeout(resolve, delay)).then(FAULTS[fault]);
    const failure = await OPERATIONS[name].perform(connection).then(
      () => undefined,
      (error: Error) => error.message,
    );
    const milliseconds = performance.now() - started;
    if (fault === 'kill') await struck;
    return { failure, milliseconds };
  },

  async state() {
    return JSON.stringify(await contentsOf(connection), (key, value) => {
      if (value instanceof Map) return [...value].filter(([name]) => !INCIDENTAL.includes(name));
      return INCIDENTAL.includes(key) ? undefined : value;
    });
  },

  problems: async () => (await connection.maintenance.check('/')).problems,
  run: (script: string) => run(connection, script),
  remove: (path: string) => connection.files.delete([path]),
  killWorker: () => worker.terminate(),
  fillDisk,
  emptyDisk,

  /** Undoes the last step, if the history still has one. */
  async undoLast() {
    const step = (await connection.history.list()).steps.findLast(({ undone }) => !undone);
    if (step) await connection.history.undo([step.id]);
    return step !== undefined;
  },

  /** Stages a block and lives on, like a tab in the middle of an upload. */
  async startUpload(block: string) {
    const store = await IndexedDbStore.open('default', () => {});
    await store.stageBlocks(new Map([[block, new Uint8Array(1)]]));
  },

  stagedBlocks: () => withDatabase((database) => database.getAllKeys('leases')),

  /** What the engine does every minute, on leases that have run out. */
  async tidy() {
    await ageLeases();
    const store = await IndexedDbStore.open('default', () => {});
    await store.tidy().finally(() => store.close());
  },

  loseBlocks: () => withDatabase((database) => database.clear('blocks')),

  async count(times: number) {
    const counters = new Shelf<number>(connection, 'counters');
    for (let turn = 0; turn < times; turn++) await counters.update('n', (n = 0) => n + 1);
    return (await counters.get('n'))!.value;
  },
};

export type Tab = typeof tab;

Object.assign(globalThis, { tab });
