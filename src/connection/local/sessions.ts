import type { Session, SessionState, Workspace } from '../../engine/running.ts';

/** Lets sessions outlive the engine: whoever keeps their states can hand them to the next one. */
export interface SessionKeeper {
  readonly states: ReadonlyMap<string, Partial<SessionState>>;
  /** Without a state, the session has been closed. */
  onState(name: string, state: SessionState | undefined): void;
}

/** A statement replaces the parts that it changes, so comparing their identities is enough. */
export function hasChanged(before: SessionState, after: SessionState): boolean {
  return Object.entries(after).some(([key, value]) => value !== before[key as keyof SessionState]);
}

/** A workspace's sessions by name, each opened at first use. */
export class Sessions {
  readonly #workspace: Workspace;
  readonly #keeper?: SessionKeeper;
  readonly #open = new Map<string, Promise<Session>>();
  readonly #kept = new Map<string, SessionState>();

  constructor(workspace: Workspace, keeper?: SessionKeeper) {
    this.#workspace = workspace;
    this.#keeper = keeper;
    for (const [name, state] of keeper?.states ?? []) this.#open.set(name, workspace.openSession(state));
  }

  get(name: string): Promise<Session> {
    if (!this.#open.has(name)) this.#open.set(name, this.#begin(name));
    return this.#open.get(name)!;
  }

  keep(name: string, state: SessionState): void {
    const kept = this.#kept.get(name);
    if (kept && !hasChanged(kept, state)) return;
    this.#kept.set(name, state);
    this.#keeper?.onState(name, state);
  }

  async close(name: string): Promise<void> {
    const session = this.#open.get(name);
    this.#open.delete(name);
    await (await session)?.close();
    this.#kept.delete(name);
    this.#keeper?.onState(name, undefined);
  }

  async #begin(name: string): Promise<Session> {
    const session = await this.#workspace.openSession();
    this.keep(name, session.state);
    return session;
  }
}
