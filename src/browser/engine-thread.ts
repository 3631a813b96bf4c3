import { type Remote, wrap } from 'comlink';
import { uniqueId } from '../engine/store.ts';
import type { Call, EngineApi, Notice, Opening, Reply } from './protocol.ts';

/** A worker that has not heard Stop by then is in code that never yields, such as a regular expression. */
const STOP_GRACE_MILLISECONDS = 1000;

/** Counted in pings rather than by the clock, so that a laptop's sleep is not taken for death. */
const PING_MILLISECONDS = 1000;
const MAX_UNANSWERED_PINGS = 60;

interface ThreadListener {
  onNotice(notice: Notice): void;
  /** Nothing more will be answered. `started` is false if the worker's code could not even be loaded. */
  onDeath(started: boolean): void;
}

export function startWorker(name: string): Worker {
  return new Worker(new URL('./engine.worker.ts', import.meta.url), { type: 'module', name });
}

/** One life of the engine's worker. */
export class EngineThread {
  readonly #worker = startWorker('engine');
  readonly #api: Remote<EngineApi> = wrap(this.#worker);
  readonly #listener: ThreadListener;
  readonly #ended = new AbortController();
  #started = false;

  constructor(opening: Omit<Opening, 'lifeline'>, listener: ThreadListener) {
    this.#listener = listener;
    const { signal } = this.#ended;
    const receive = ({ data }: MessageEvent<object>): void => {
      if ('notice' in data) listener.onNotice(data as Notice);
    };
    this.#worker.addEventListener('message', receive, { signal });
    this.#worker.addEventListener('error', () => this.#started || this.#die(), { signal });
    const lifeline = `skep-engine:${uniqueId()}`;
    void this.#api.open({ ...opening, lifeline }).then((reply) => {
      this.#started = true;
      if ('value' in reply) this.#watchLife(lifeline);
    });
  }

  call(call: Call): Promise<Reply> {
    return this.#api.call(call);
  }

  stop(id: number): void {
    const deadline = setTimeout(() => this.#started && this.#die(), STOP_GRACE_MILLISECONDS);
    void this.#api.stop(id).then(() => clearTimeout(deadline));
  }

  end(): void {
    this.#ended.abort();
    this.#worker.terminate();
  }

  /** Detects the worker's death, which fires no event: its Web Lock comes free, or it stops answering pings. */
  #watchLife(lifeline: string): void {
    const { signal } = this.#ended;
    if (isSecureContext) navigator.locks.request(lifeline, { signal }, () => this.#die()).catch(() => {});
    let unanswered = 0;
    const timer = setInterval(() => {
      if (++unanswered > MAX_UNANSWERED_PINGS) this.#die();
      else void this.#api.ping().then(() => (unanswered = 0));
    }, PING_MILLISECONDS);
    signal.addEventListener('abort', () => clearInterval(timer));
  }

  #die(): void {
    if (this.#ended.signal.aborted) return;
    this.end();
    this.#listener.onDeath(this.#started);
  }
}
