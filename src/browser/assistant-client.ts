import { proxy, type Remote, wrap } from 'comlink';
import type { Assistant } from '../assist/assistant.ts';
import type { ListFiles } from '../assist/completion/paths.ts';
import type { Connection } from '../connection/connection.ts';
import { startWorker } from './engine-thread.ts';
import type { EngineApi } from './protocol.ts';

/** A running script changes the catalogue with almost every statement. */
const REFRESH_MILLISECONDS = 200;

/** Analysis computes constants, and one such as a runaway regular expression never ends. */
const PATIENCE_MILLISECONDS = 30_000;

interface Thread {
  readonly worker: Worker;
  readonly assistant: Promise<Remote<Assistant>>;
}

/** The editor's assistant, in a worker of its own so that no query holds it up. It starts at the first question. */
export class AssistantClient {
  readonly #connection: Connection;
  readonly #listFiles: ListFiles;
  readonly #listeners = new Set<() => void>();
  #thread?: Thread;
  #refresh?: ReturnType<typeof setTimeout>;

  constructor(connection: Connection, listFiles: ListFiles) {
    this.#connection = connection;
    this.#listFiles = listFiles;
    connection.subscribe(({ kind }) => {
      if (kind !== 'catalog' && kind !== 'status') return;
      clearTimeout(this.#refresh);
      this.#refresh = setTimeout(() => void this.#catchUp(), REFRESH_MILLISECONDS);
    });
  }

  /** Gives nothing if the assistant fails: the editor works without it, and the next question starts another. */
  async ask<T>(question: (assistant: Remote<Assistant>) => Promise<T>): Promise<T | undefined> {
    const thread = (this.#thread ??= this.#start());
    let timer: ReturnType<typeof setTimeout> | undefined;
    const silence = new Promise<never>((_, reject) => (timer = setTimeout(reject, PATIENCE_MILLISECONDS)));
    try {
      return await Promise.race([thread.assistant.then(question), silence]);
    } catch {
      thread.worker.terminate();
      if (this.#thread === thread) this.#thread = undefined;
      return undefined;
    } finally {
      clearTimeout(timer);
    }
  }

  /** Hears when the assistant has learnt of a change to the catalogue. Returns the way to stop. */
  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** It runs the engine's own script, which the browser has already, so the parser is downloaded only once. */
  #start(): Thread {
    const worker = startWorker('assistant');
    const assistant = this.#connection.catalog
      .snapshot()
      .then((catalog) => wrap<EngineApi>(worker).openAssistant(catalog, proxy(this.#listFiles)));
    return { worker, assistant };
  }

  async #catchUp(): Promise<void> {
    if (this.#thread)
      await this.ask(async (assistant) => assistant.setCatalog(await this.#connection.catalog.snapshot()));
    for (const listener of this.#listeners) listener();
  }
}
