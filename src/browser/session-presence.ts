import type { SessionSurvey } from '../engine/running.ts';
import { Peers } from './peers.ts';

const LOCK_PREFIX = 'skep-session:';

/** A frozen tab keeps its locks but answers no roll call, so silence alone says little. */
const SILENCE_MILLISECONDS = 12 * 3600 * 1000;

function channelOf(workspace: string): string {
  return `${workspace}:sessions`;
}

/** Shows other tabs that these sessions are open, so that their temporary tables are left alone. */
export class SessionPresence {
  readonly #ids = new Set<string>();
  readonly #peers: Peers;

  constructor(workspace: string) {
    this.#peers = new Peers(channelOf(workspace), () => [...this.#ids]);
  }

  add(id: string): void {
    if (this.#ids.has(id)) return;
    this.#ids.add(id);
    if (isSecureContext)
      void navigator.locks.request(LOCK_PREFIX + id, { mode: 'shared' }, () => new Promise(() => {}));
  }

  async survey(): Promise<SessionSurvey> {
    const now = Date.now();
    if (!isSecureContext) {
      const present = new Set([...(await this.#peers.rollCall()), ...this.#ids]);
      return { present, cutoff: now - SILENCE_MILLISECONDS };
    }
    const { held = [] } = await navigator.locks.query();
    return { present: new Set(held.map(({ name = '' }) => name.replace(LOCK_PREFIX, ''))), cutoff: now };
  }

  close(): void {
    this.#peers.close();
  }
}
