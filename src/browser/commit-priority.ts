import { databaseName } from './database.ts';

/** A tab that claims priority and then dies holds nobody up for longer. */
const LONGEST_WAIT_MILLISECONDS = 3000;

/** Lets a tab whose work keeps losing to another's commits ask the others to hold theirs back for a moment. */
export class CommitPriority {
  readonly #channel: BroadcastChannel;
  #ownClaims = 0;
  #theirs: Promise<void> = Promise.resolve();
  #endTheirs = (): void => {};

  constructor(workspace: string) {
    this.#channel = new BroadcastChannel(`${databaseName(workspace)}:commit-priority`);
    this.#channel.addEventListener('message', ({ data: isClaimed }: MessageEvent<boolean>) => {
      this.#endTheirs();
      if (!isClaimed) return;
      this.#theirs = new Promise((end) => {
        this.#endTheirs = end;
        setTimeout(end, LONGEST_WAIT_MILLISECONDS);
      });
    });
  }

  /** Returns the way to give it up. */
  claim(): () => void {
    this.#ownClaims++;
    this.#channel.postMessage(true);
    return () => {
      if (--this.#ownClaims === 0) this.#channel.postMessage(false);
    };
  }

  /** Resolves when this tab may commit. */
  async yield(): Promise<void> {
    if (this.#ownClaims === 0) await this.#theirs;
  }

  close(): void {
    this.#channel.close();
  }
}
