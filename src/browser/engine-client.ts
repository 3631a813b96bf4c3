import type { ConnectionEvent } from '../connection/connection.ts';
import { errorOf, type Failure, failureOf } from '../connection/failure.ts';
import type { Watch } from '../connection/watch.ts';
import type { SessionState } from '../engine/running.ts';
import { EngineThread } from './engine-thread.ts';
import type { Call, Notice, Opening, Reply, ServiceName } from './protocol.ts';
import { SessionPresence } from './session-presence.ts';
import { systemTimeZone } from '../engine/values.ts';

/** Calls that a new worker may simply be given again: they only read, or check before they write. */
const REPEATABLE =
  /^(catalog\.|code\.|sharing\.(?!keep$)|documents\.|history\.list$|maintenance\.(?!restore$)|files\.(stat|list|search|existing|withContent|tablesReading|deletions|obstaclesToRestore|read|download)$|queries\.(?!execute$))/;

const INTERRUPTED: Failure = {
  headline: 'The engine was restarted before this finished',
  explanation: 'It took effect either wholly or not at all. Look before you run it again.',
};

const NOT_LOADED: Failure = {
  headline: 'The engine could not be loaded',
  explanation: 'Check the network connection and reload the page.',
};

const CLOSED: Failure = { headline: 'The workspace is closed' };

interface Pending {
  readonly call: Call;
  readonly watch?: Watch<unknown>;
  readonly settle: (reply: Reply) => void;
}

type EngineTarget = Pick<Opening, 'workspace' | 'timeZone' | 'bridge' | 'share'>;

/** Carries calls to the engine's worker, and replaces a worker that dies with one that has the same sessions. */
export class EngineClient {
  /** The user's own, unless the target names another. */
  readonly timeZone: string;
  readonly #target: EngineTarget;
  readonly #sessions = new Map<string, SessionState>();
  readonly #pending = new Map<number, Pending>();
  readonly #listeners = new Set<(event: ConnectionEvent) => void>();
  /** Tells other tabs that the sessions are open, while the worker, which does so too, is busy or restarting. */
  readonly #presence?: SessionPresence;
  #thread: EngineThread;
  #status?: ConnectionEvent;
  #refusal?: Failure;
  #lastId = 0;

  constructor(target: EngineTarget) {
    this.#target = target;
    this.timeZone = target.timeZone ?? systemTimeZone();
    if (!target.share?.isInMemory) this.#presence = new SessionPresence(target.workspace);
    this.#thread = this.#start();
  }

  sessionState(name: string): SessionState | undefined {
    return this.#sessions.get(name);
  }

  async call(
    service: ServiceName,
    method: string,
    args: unknown[],
    watch?: Watch<unknown>,
  ): Promise<unknown> {
    if (this.#refusal) throw errorOf(this.#refusal);
    watch?.signal?.throwIfAborted();
    const call = { id: ++this.#lastId, service, method, args, watched: watch !== undefined };
    const stop = (): void => this.#thread.stop(call.id);
    watch?.signal?.addEventListener('abort', stop);
    const reply = await new Promise<Reply>((settle) => this.#send({ call, watch, settle }));
    this.#pending.delete(call.id);
    watch?.signal?.removeEventListener('abort', stop);
    if ('failure' in reply) throw errorOf(reply.failure);
    return reply.value;
  }

  /** A late listener is first told the latest status. */
  subscribe(listener: (event: ConnectionEvent) => void): () => void {
    this.#listeners.add(listener);
    if (this.#status) listener(this.#status);
    return () => this.#listeners.delete(listener);
  }

  close(): void {
    this.#thread.end();
    this.#presence?.close();
    this.#refuse(CLOSED);
  }

  #start(): EngineThread {
    return new EngineThread(
      { ...this.#target, timeZone: this.timeZone, sessions: this.#sessions },
      { onNotice: (notice) => this.#receive(notice), onDeath: (started) => this.#recover(started) },
    );
  }

  #send(pending: Pending): void {
    this.#pending.set(pending.call.id, pending);
    this.#thread
      .call(pending.call)
      .then(pending.settle, (error) => pending.settle({ failure: failureOf(error) }));
  }

  #receive(message: Notice): void {
    if (message.notice === 'events') for (const event of message.events) this.#emit(event);
    else if (message.notice === 'progress')
      this.#pending.get(message.call)?.watch?.onProgress?.(message.progress);
    else if (message.state) this.#keep(message.name, message.state);
    else this.#sessions.delete(message.name);
  }

  #keep(name: string, state: SessionState): void {
    this.#sessions.set(name, state);
    this.#presence?.add(state.id);
  }

  #emit(event: ConnectionEvent): void {
    if (event.kind === 'status') this.#status = event;
    for (const listener of this.#listeners) listener(event);
  }

  #recover(started: boolean): void {
    if (!started) {
      this.#refuse(NOT_LOADED);
      return this.#emit({ kind: 'status', status: 'unavailable' });
    }
    this.#thread = this.#start();
    for (const pending of this.#pending.values()) {
      if (REPEATABLE.test(`${pending.call.service}.${pending.call.method}`)) this.#send(pending);
      else pending.settle({ failure: INTERRUPTED });
    }
    // The last commit may have gone through without being told.
    this.#emit({ kind: 'status', status: 'restarting' });
    this.#emit({ kind: 'files' });
    this.#emit({ kind: 'catalog' });
    this.#emit({ kind: 'history' });
  }

  #refuse(failure: Failure): void {
    this.#refusal = failure;
    for (const { settle } of this.#pending.values()) settle({ failure });
  }
}
