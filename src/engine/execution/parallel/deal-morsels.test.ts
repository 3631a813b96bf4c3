// The dealer against a model of workers, in a time of its own.
import { expect, test } from 'vitest';
import { Memory, Reservation } from '../memory.ts';
import { dealMorsels } from './deal-morsels.ts';
import { WorkerPool } from './pool.ts';

/** Each morsel takes the engine's thread 10, or `merging` if a worker has done it. Gives the time that all took. */
async function simulate({
  morsels = 100,
  count = 2,
  cores = 8,
  slowness = 1,
  startUp = 0,
  merging = 0,
  entries = 0,
  budget = 1 << 30,
}) {
  let now = 0;
  const events = new Set<{ at: number; happen: () => void }>();
  const schedule = (at, happen) => {
    const event = { at, happen };
    events.add(event);
    return () => void events.delete(event);
  };
  const takeIn = () => {
    for (const event of [...events].sort((a, b) => a.at - b.at))
      if (event.at <= now && events.delete(event)) event.happen();
  };
  const newWorker = () => {
    let busyUntil = now + startUp;
    const request = (time) => {
      const task = { isSettled: false, abandon() {} };
      worker.load++;
      task.settled = new Promise((resolve) =>
        schedule((busyUntil = Math.max(busyUntil, now) + time), () => {
          Object.assign(worker, { hasStarted: true, load: worker.load - 1 });
          resolve(Object.assign(task, { isSettled: true, outcome: { batches: [] } }));
        }),
      );
      return task;
    };
    const worker = {
      load: 0,
      unsentEntries: () => entries,
      open: () => ({ opening: request(0), run: () => request(10 * slowness), close() {} }),
    };
    return worker;
  };
  const started = [];
  const threads = {
    cores,
    clock: () => now,
    yieldToHost: async () => takeIn(),
    setTimer(callback, milliseconds) {
      const cancel = schedule(now + milliseconds, callback);
      now = Math.max(now, Math.min(...Array.from(events, ({ at }) => at)));
      takeIn();
      // If another event came first, the dealer looks again.
      queueMicrotask(callback);
      return cancel;
    },
  };
  const take = (least, most) => {
    while (started.length < least) started.push(newWorker());
    return started.slice(0, most);
  };
  const memory = new Memory(budget);
  const workers = {
    pool: Object.assign(new WorkerPool(threads), { take }),
    count,
    memoryBudget: budget,
    holdings: () => ({ reserve: () => new Reservation(memory) }),
    tally: { dealt: 0 },
    checkpoint: async () => {},
  };
  const job = {
    setup() {},
    pack() {},
    weightOf: () => 1,
    bytesOf: () => 1 << 20,
    remainingWeight: (done) => morsels - done,
  };
  async function* source() {
    for (let morsel = 0; morsel < morsels; morsel++) yield morsel;
  }
  const order = [];
  let mostMemory = 0;
  for await (const { morsel, outcome } of dealMorsels(source(), job, workers)) {
    order.push(morsel);
    now += outcome ? merging : 10;
    mostMemory = Math.max(mostMemory, memory.used);
  }
  expect(order).toEqual([...Array(morsels).keys()]);
  expect(memory.used).toBe(0);
  return { gain: (10 * morsels) / now, started: started.length, dealt: workers.tally.dealt, mostMemory };
}

test.each([
  [{ count: 2 }, 1.9],
  [{ count: 4 }, 3.4],
  [{ count: 8, morsels: 400 }, 6.5],
  [{ count: 2, morsels: 9 }, 1.5],
  [{ count: 2, slowness: 3 }, 1.25],
  [{ count: 2, slowness: 0.5 }, 2.5],
  [{ count: 2, startUp: 200 }, 1.6],
  [{ count: 4, merging: 5 }, 1.65],
])('the work is spread well: %o', async (model, least) => {
  expect((await simulate(model)).gain).toBeGreaterThanOrEqual(least);
});

test('a worker that never starts costs nothing, and one that hangs, little', async () => {
  expect((await simulate({ startUp: 1e9 })).gain).toBe(1);
  expect((await simulate({ slowness: 1e9 })).gain).toBeGreaterThan(0.97);
});

test('little work starts no worker', async () => {
  expect((await simulate({ morsels: 3 })).started).toBe(0);
});

test('with two cores, a short job starts a worker only for the next, and a long one at once', async () => {
  expect((await simulate({ cores: 2, morsels: 9 })).started).toBe(0);
  expect(await simulate({ cores: 2, morsels: 20 })).toMatchObject({ dealt: 0, started: 1 });
  expect((await simulate({ cores: 2, morsels: 100 })).gain).toBeGreaterThan(1.9);
});

test('dealing stops if it costs as much as doing', async () => {
  expect((await simulate({ merging: 10 })).dealt).toBeLessThan(10);
});

test('a dictionary that takes longer to send than the job to do is not sent', async () => {
  expect((await simulate({ entries: 1e7 })).dealt).toBe(0);
});

test('workers count towards the budget, and a small one has fewer', async () => {
  const budget = 300 << 20;
  const { started, mostMemory } = await simulate({ count: 8, budget });
  expect(started).toBe(2);
  expect(mostMemory).toBeGreaterThan(32 << 20);
  expect(mostMemory).toBeLessThanOrEqual(budget / 4);
});
