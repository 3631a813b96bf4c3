import { uniqueId } from '../engine/store.ts';
import { databaseName } from './database.ts';

const ROLL_CALL_MILLISECONDS = 2000;

type Message = { kind: 'committed' } | { kind: 'roll-call' } | { kind: 'present'; names: readonly string[] };

/** The other tabs that have a workspace open. A plain-http page has no Web Locks, so they are simply asked. */
export class Peers {
  readonly self = uniqueId();
  readonly #channel: BroadcastChannel;

  /** `names` is what this one answers to a roll call with. */
  constructor(workspace: string, names = (): string[] => [this.self]) {
    this.#channel = new BroadcastChannel(databaseName(workspace));
    this.#listen(({ kind }) => kind === 'roll-call' && this.#send({ kind: 'present', names: names() }));
  }

  announceCommit(): void {
    this.#send({ kind: 'committed' });
  }

  /** Returns the way to stop listening. */
  onCommit(listener: () => void): () => void {
    return this.#listen(({ kind }) => kind === 'committed' && listener());
  }

  async rollCall(): Promise<string[]> {
    const present: string[] = [];
    const stop = this.#listen((message) => message.kind === 'present' && present.push(...message.names));
    this.#send({ kind: 'roll-call' });
    await new Promise((resolve) => setTimeout(resolve, ROLL_CALL_MILLISECONDS));
    stop();
    return present;
  }

  close(): void {
    this.#channel.close();
  }

  #send(message: Message): void {
    this.#channel.postMessage(message);
  }

  #listen(listener: (message: Message) => unknown): () => void {
    const handle = ({ data }: MessageEvent<Message>): void => void listener(data);
    this.#channel.addEventListener('message', handle);
    return () => this.#channel.removeEventListener('message', handle);
  }
}
