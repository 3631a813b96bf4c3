import { compact, type Loans, type Parcel, ParcelCodec } from './parcel.ts';
import type { JobName, Reply, Request } from './protocol.ts';
import type { Thread, Threads } from './threads.ts';

/** A worker that has not answered a request by then, when nobody waits for it any more, is dead or stuck. */
const GRACE_MILLISECONDS = 2000;
/** Its code may have to be downloaded first. */
const FIRST_GRACE_MILLISECONDS = 30_000;
/** Ending an idle worker frees its memory. Starting it again costs only time on another core. */
const IDLE_MILLISECONDS = 120_000;

/** A request to a worker. */
export interface Task {
  /** Resolves when the task is settled, and never rejects. */
  readonly settled: Promise<void>;
  isSettled: boolean;
  /** Absent if the work failed or the worker died. */
  outcome?: Required<Parcel>;
  /** Nobody waits for it any more. If it is not answered soon, the worker is ended. */
  abandon(): void;
}

/** A job that is open in one worker. */
export interface OpenJob {
  readonly opening: Task;
  /** Whether one of its tasks has come to nothing. */
  readonly hasFailed: boolean;
  run(morsel: Parcel): Task;
  close(): void;
}

export type Answerer = (question: never) => Promise<Uint8Array>;

interface Pending {
  readonly job: number;
  readonly task: Task;
  readonly lent: Loans;
  readonly settle: (outcome?: Required<Parcel>) => void;
}

/** The engine's end of the line to one worker. */
export class Worker {
  /** Whether it has ever answered. */
  hasStarted = false;
  isDead = false;
  readonly #threads: Threads;
  readonly #thread: Thread;
  readonly #codec = new ParcelCodec();
  readonly #pending = new Map<number, Pending>();
  readonly #jobs = new Map<number, Answerer | undefined>();
  #lastId = 0;
  #cancelRetirement?: () => void;

  constructor(threads: Threads) {
    this.#threads = threads;
    this.#thread = threads.start({
      onMessage: (message) => this.#receive(message as Reply),
      onDeath: () => this.end(),
    });
  }

  /** The requests of all jobs that it has yet to answer. */
  get load(): number {
    return this.#pending.size;
  }

  unsentEntries(parcel: Parcel): number {
    return this.#codec.unsentEntries(parcel);
  }

  open(name: JobName, setup: Parcel, answer?: Answerer): OpenJob {
    const job = ++this.#lastId;
    const lent: Loans = new Map();
    this.#cancelRetirement?.();
    this.#jobs.set(job, answer);
    const watched = (task: Task): Task => {
      void task.settled.then(() => (opened.hasFailed ||= !task.outcome));
      return task;
    };
    const opened = {
      hasFailed: false,
      opening: watched(this.#request({ kind: 'open', job, name }, setup, lent)),
      run: (morsel: Parcel) => watched(this.#request({ kind: 'run', job }, morsel, new Map(lent))),
      close: () => this.#close(job),
    };
    return opened;
  }

  end(): void {
    if (this.isDead) return;
    this.isDead = true;
    this.#cancelRetirement?.();
    this.#thread.end();
    for (const { settle } of this.#pending.values()) settle();
  }

  #request(
    head: { kind: 'open'; job: number; name: JobName } | { kind: 'run'; job: number },
    parcel: Parcel,
    lent: Loans,
  ): Task {
    const id = ++this.#lastId;
    let resolve!: () => void;
    let cancelWatch: (() => void) | undefined;
    const task: Task = {
      settled: new Promise((settled) => (resolve = settled)),
      isSettled: false,
      abandon: () => {
        if (!task.isSettled) cancelWatch ??= this.#endUnless(() => task.isSettled);
      },
    };
    const settle = (outcome?: Required<Parcel>): void => {
      this.#pending.delete(id);
      cancelWatch?.();
      Object.assign(task, { isSettled: true, outcome });
      resolve();
    };
    this.#pending.set(id, { job: head.job, task, lent, settle });
    if (this.isDead) settle();
    else {
      try {
        this.#post({ ...head, id, parcel: this.#codec.pack(parcel, { lent }) });
      } catch {
        // Such as no memory for the copy. The two ends may no longer agree on their dictionaries.
        this.end();
      }
    }
    return task;
  }

  #endUnless(isAnswered: () => boolean): () => void {
    const grace = this.hasStarted ? GRACE_MILLISECONDS : FIRST_GRACE_MILLISECONDS;
    // If this thread was busy, the answer may be waiting behind the timer.
    const check = (): void => void this.#threads.yieldToHost().then(() => isAnswered() || this.end());
    return this.#threads.setTimer(check, grace, true);
  }

  #close(job: number): void {
    this.#jobs.delete(job);
    if (this.isDead) return;
    this.#post({ kind: 'close', job });
    for (const pending of this.#pending.values()) if (pending.job === job) pending.task.abandon();
    if (this.#jobs.size === 0)
      this.#cancelRetirement = this.#threads.setTimer(() => this.end(), IDLE_MILLISECONDS, true);
  }

  #receive(reply: Reply): void {
    if (this.isDead) return;
    this.hasStarted = true;
    if (reply.kind === 'question') return void this.#answer(reply);
    const { lent, settle } = this.#pending.get(reply.id)!;
    settle(reply.parcel && this.#codec.unpack(reply.parcel, { lent }));
  }

  async #answer({ id, job, question }: Reply & { kind: 'question' }): Promise<void> {
    const bytes = await this.#jobs
      .get(job)?.(question as never)
      .then(compact)
      .catch(() => undefined);
    if (!this.isDead) this.#post({ kind: 'answer', id, bytes });
  }

  #post(request: Request): void {
    this.#thread.post(request);
  }
}
