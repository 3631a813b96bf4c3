import { unsharedBytes } from '../../columns/shared-memory.ts';
import type { Reservation } from '../memory.ts';
import type { Job, Turn } from './job.ts';
import type { Parcel } from './parcel.ts';
import type { Workers } from './pool.ts';
import { Timings } from './timings.ts';
import type { OpenJob, Task, Worker } from './worker.ts';

interface Slot<Morsel> {
  readonly morsel: Morsel;
  readonly weight: number;
  bytes: number;
  task?: Task;
  /** What it took the engine's thread to send it. */
  sending: number;
}

interface Free {
  readonly worker: Worker;
  readonly opened: OpenJob;
  readonly load: number;
}

/** A worker has one morsel in hand and one waiting, so that it goes on while the engine's thread is busy. */
const TASKS_PER_WORKER = 2;
const MORSELS_AHEAD_PER_WORKER = 12;
/** Workers, and the morsels that wait, take at most this share of the memory budget. */
const BUDGET_SHARE = 0.25;
const IDLE_WORKER_BYTES = 16 << 20;
/** About what it takes to send an entry of a dictionary. A large one is not worth sending for a short job. */
const MILLISECONDS_PER_ENTRY = 1e-4;
/** How often Stop is looked for while a worker is awaited. */
const WAIT_MILLISECONDS = 20;
const MOST_LEAD = 4;
const EARLY_MORSELS = 2;

let forcedTurns = 0;

/**
 * The engine's thread works from the front of a queue of morsels, and deals those further back to workers. It leaves
 * itself just enough of them that an outcome is there when its turn comes:
 *
 *     engine   0   2   4
 *     worker     1   3
 */
class Dealer<Morsel> {
  readonly #source: AsyncIterator<Morsel>;
  readonly #job: Job<Morsel>;
  readonly #workers: Workers;
  readonly #timings: Timings;
  readonly #queue: Slot<Morsel>[] = [];
  readonly #opened = new Map<Worker, OpenJob>();
  /** How the source ended. Its error waits until the morsels before it have had their turn. */
  #end?: { readonly error?: unknown };
  /** The morsels that the engine keeps for itself in front of one that it deals. It grows if workers are late. */
  #lead = 1;
  #turns = 0;
  /** How many workers the job was worth. Those that could not have helped it in time start after it, for the next. */
  #wanted = 0;
  /** For the workers and the morsels that wait. */
  #memory?: Reservation;

  constructor(morsels: AsyncIterable<Morsel>, job: Job<Morsel>, workers: Workers) {
    this.#source = morsels[Symbol.asyncIterator]();
    this.#job = job;
    this.#workers = workers;
    this.#timings = new Timings(job);
  }

  async *turns(): AsyncGenerator<Turn<Morsel>> {
    const { pool } = this.#workers;
    const { threads } = pool;
    try {
      while (this.#queue.length > 0 || (await this.#pull())) {
        await this.#deal();
        const slot = this.#queue[0]!;
        const outcome = slot.task && (await this.#outcomeOf(slot, slot.task));
        this.#queue.shift();
        this.#turns++;
        this.#memory?.resize(this.#opened.size * this.#bytesPerWorker() + this.#waitingBytes());
        if (outcome) this.#workers.tally.dealt++;
        const started = threads.clock();
        yield { morsel: slot.morsel, outcome };
        const spent = threads.clock() - started;
        if (outcome) this.#timings.addDealt(slot.weight, spent + slot.sending);
        else this.#timings.addOwn(slot.weight, spent);
      }
      if ('error' in this.#end!) throw this.#end.error;
      pool.take(this.#wanted, 0);
    } finally {
      for (const opened of this.#opened.values()) opened.close();
      this.#memory?.release();
      await this.#source.return?.();
    }
  }

  async #pull(): Promise<boolean> {
    if (this.#end) return false;
    try {
      const { done, value: morsel } = await this.#source.next();
      if (done) this.#end = {};
      else {
        const [weight, bytes] = [this.#job.weightOf(morsel), this.#job.bytesOf(morsel)];
        this.#queue.push({ morsel, weight, bytes, sending: 0 });
      }
    } catch (error) {
      this.#end = { error };
    }
    return !this.#end;
  }

  /** Opens the job in as many workers as the remaining work and the budget justify. */
  #recruit(): void {
    const { pool, count, isForced } = this.#workers;
    const remaining = isForced ? Infinity : this.#timings.remainingMilliseconds();
    if (!pool.isWorthUsing(remaining)) return;
    const affordable = this.#allowance() / this.#bytesPerWorker();
    const most = Math.min(count - 1, isForced ? Infinity : Math.floor(affordable));
    const wanted = pool.worthStarting(remaining, most);
    this.#wanted = Math.max(this.#wanted, wanted);
    for (const worker of pool.take(pool.startsInTime(remaining) ? wanted : 0, most)) {
      if (this.#opened.has(worker)) continue;
      this.#opened.set(worker, worker.open(this.#job.name, this.#job.setup(), this.#job.answer));
    }
  }

  /** The most that the workers may hold, and as much again the morsels that wait. */
  #allowance(): number {
    this.#memory ??= this.#workers.holdings().reserve();
    return Math.min(this.#workers.memoryBudget * BUDGET_SHARE, this.#memory.room) / 2;
  }

  #waitingBytes(): number {
    return this.#queue.reduce((sum, { bytes }) => sum + bytes, 0);
  }

  #bytesPerWorker(): number {
    return IDLE_WORKER_BYTES + (this.#job.bytesPerWorker?.() ?? 0);
  }

  /** The worker with the least to do, if one can take a morsel now. */
  #freest(): Free | undefined {
    let best: Free | undefined;
    // Reading ahead for a worker's second morsel should not hold up the engine's first.
    const most = this.#turns === 0 ? 1 : TASKS_PER_WORKER;
    for (const [worker, opened] of this.#opened) {
      const { isSettled } = opened.opening;
      const isReady = isSettled || (worker.hasStarted && !this.#job.opensSlowly);
      const load = worker.load - Number(!isSettled);
      if (isReady && !opened.hasFailed && !worker.isDead && load < (best?.load ?? most))
        best = { worker, opened, load };
    }
    return best;
  }

  async #deal(): Promise<void> {
    if (this.#job.isWanted?.() === false) return;
    if (this.#workers.isForced) return this.#dealInTurn();
    if (this.#job.mayStopEarly && this.#turns < EARLY_MORSELS) return;
    if (!this.#timings.isDealingCheaper) return;
    this.#recruit();
    if (this.#opened.size === 0) return;
    await this.#workers.pool.threads.yieldToHost();
    // Each worker must get its morsels in their order, so dealing goes on behind the last that was dealt.
    let at = this.#queue.findLastIndex(({ task }) => task) + 1;
    let kept = this.#queue.slice(0, at).filter(({ task }) => !task).length;
    for (let free = this.#freest(); free; free = this.#freest(), at++) {
      if (at === this.#queue.length && !(this.#hasRoom() && (await this.#pull()))) return;
      const slot = this.#queue[at]!;
      if (!this.#isPortable(slot) || kept < this.#lead * (free.load + 1)) kept++;
      else {
        const parcel = this.#job.pack(slot.morsel);
        const sending = free.worker.unsentEntries(parcel) * MILLISECONDS_PER_ENTRY;
        if (sending > this.#timings.remainingMilliseconds() / 2 && sending > 1) return;
        this.#send(slot, free.opened, parcel);
        await this.#workers.checkpoint();
      }
    }
  }

  async #dealInTurn(): Promise<void> {
    const { count } = this.#workers;
    if (this.#queue.some(({ task }) => task)) return;
    while (this.#queue.length < count && (await this.#pull()));
    if (this.#queue.some((slot) => this.#isPortable(slot))) this.#recruit();
    const living = [...this.#opened].flatMap(([{ isDead }, opened]) =>
      isDead || opened.hasFailed ? [] : [opened],
    );
    for (const slot of this.#queue) {
      const opened = this.#isPortable(slot) && living[forcedTurns++ % count];
      if (opened) this.#send(slot, opened, this.#job.pack(slot.morsel));
    }
  }

  #isPortable({ morsel, weight }: Slot<Morsel>): boolean {
    return weight > 0 && !this.#job.mustStay?.(morsel);
  }

  #hasRoom(): boolean {
    return (
      this.#queue.length < MORSELS_AHEAD_PER_WORKER * (this.#opened.size + 1) &&
      this.#waitingBytes() < this.#allowance()
    );
  }

  #send(slot: Slot<Morsel>, opened: OpenJob, parcel: Parcel): void {
    const { threads } = this.#workers.pool;
    const started = threads.clock();
    const task = (slot.task = opened.run(parcel));
    slot.sending = threads.clock() - started;
    void task.settled.then(() => {
      for (const batch of task.outcome?.batches ?? []) slot.bytes += unsharedBytes(batch);
    });
  }

  /** Waits about as long as doing the morsel would take, so a worker that is dead or slow at most doubles its time. */
  async #outcomeOf({ weight }: Slot<Morsel>, task: Task): Promise<Required<Parcel> | undefined> {
    const { pool, checkpoint, isForced } = this.#workers;
    const { threads } = pool;
    const patience = isForced ? Infinity : this.#timings.ownMilliseconds(weight);
    const started = threads.clock();
    for (let waited = 0; !task.isSettled && waited < patience; waited = threads.clock() - started) {
      await new Promise<void>((resolve) => {
        const cancel = threads.setTimer(resolve, Math.min(patience - waited, WAIT_MILLISECONDS));
        void task.settled.then(cancel).then(resolve);
      });
      await checkpoint();
    }
    if (threads.clock() - started > patience / 2) this.#lead = Math.min(this.#lead + 1, MOST_LEAD);
    task.abandon();
    return task.outcome;
  }
}

async function* ownTurns<Morsel>(morsels: AsyncIterable<Morsel>): AsyncGenerator<Turn<Morsel>> {
  for await (const morsel of morsels) yield { morsel };
}

/**
 * Gives the morsels back in their order, some with the outcome that a worker has made. The caller does the others,
 * which include any that a worker failed at, so order, errors and Stop are the same with any number of workers.
 */
export function dealMorsels<Morsel>(
  morsels: AsyncIterable<Morsel>,
  job: Job<Morsel>,
  workers: Workers | undefined,
): AsyncGenerator<Turn<Morsel>> {
  return workers ? new Dealer(morsels, job, workers).turns() : ownTurns(morsels);
}
