import { setImmediate as nextTurn } from 'node:timers/promises';
import { WorkerPool } from '../pool.ts';
import { serveJobs } from '../serve-jobs.ts';

const clock = () => performance.now();
const yieldToHost = () => nextTurn();

/**
 * Workers that run on the test's own thread, behind the same cloning as real ones. `fate` is asked
 * about each message to a worker: it may `die`, `vanish` without a word, or take it.
 */
export function testPool({ sharesMemory = true, fate = (_message): 'die' | 'vanish' | void => {} } = {}) {
  const counts = { started: 0, ended: 0, runs: {} as Record<string, number>, failures: 0 };
  const pool = new WorkerPool({
    cores: 3,
    sharesMemory,
    clock,
    yieldToHost,
    setTimer(callback, milliseconds, isBackground) {
      const timer = setTimeout(callback, milliseconds);
      if (isBackground) timer.unref();
      return () => clearTimeout(timer);
    },
    start({ onMessage, onDeath }) {
      let isAlive = true;
      counts.started++;
      /** Of the jobs that are open. Closing one makes its last requests fail. */
      const names = new Map();
      const jobs = new Map();
      const line = (receive) => (message) => {
        const copy = structuredClone(message);
        setImmediate(() => isAlive && receive(copy));
      };
      const toEngine = line((reply) => {
        if (reply.kind === 'done' && !reply.parcel && names.has(jobs.get(reply.id))) counts.failures++;
        onMessage(reply);
      });
      const take = serveJobs(toEngine, { clock, yieldToHost });
      return {
        post: line((request) => {
          const outcome = fate(request);
          if (outcome) isAlive = false;
          if (outcome === 'die') onDeath();
          if (!isAlive) return;
          if (request.kind === 'open') names.set(request.job, request.name);
          if (request.kind === 'close') names.delete(request.job);
          if (request.kind !== 'answer') jobs.set(request.id, request.job);
          const name = names.get(request.job);
          if (request.kind === 'run') counts.runs[name] = (counts.runs[name] ?? 0) + 1;
          take(request);
        }),
        end() {
          isAlive = false;
          counts.ended++;
        },
      };
    },
  });
  return Object.assign(pool, { counts });
}
