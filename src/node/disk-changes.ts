import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { executionError } from '../engine/errors.ts';
import { type Participant, type Transaction, uniqueId } from '../engine/store.ts';
import { refusalOf } from './system-errors.ts';

const changesByTransaction = new WeakMap<Transaction, DiskChanges>();

/** A free, hidden name in the same folder, from which a rename needs no room. */
export function hiddenSibling(path: string): string {
  return join(dirname(path), `.${uniqueId()}.skep`);
}

/**
 * What one transaction does to the real disk, so that it happens wholly or not at all. New files wait as drafts, and
 * old ones stay, until the statement has done its work. Renames then put the drafts in place, and what they replace
 * is deleted only after the commit.
 */
export class DiskChanges implements Participant {
  /** By the path that it is for, each file's draft; `undefined` for a file that is to go. */
  readonly #pending = new Map<string, string | undefined>();
  readonly #undoings: (() => void)[] = [];
  readonly #setAside: string[] = [];

  static of(transaction: Transaction): DiskChanges {
    let changes = changesByTransaction.get(transaction);
    if (!changes) {
      changesByTransaction.set(transaction, (changes = new DiskChanges()));
      transaction.participants.push(changes);
    }
    return changes;
  }

  /** Where the file lies that the transaction sees at `path`. Nothing if it has removed that. */
  locate(path: string): string | undefined {
    return this.#pending.has(path) ? this.#pending.get(path) : path;
  }

  pendingIn(directory: string): string[] {
    return [...this.#pending.keys()].filter((path) => dirname(path) === directory);
  }

  /** Takes over the draft. Without one, the file is removed. */
  replaceFile(path: string, draft?: string): void {
    const earlier = this.#pending.get(path);
    if (earlier) fs.rmSync(earlier);
    this.#pending.set(path, draft);
  }

  makeDirectory(path: string): void {
    if (this.#pending.has(path)) this.prepare();
    fs.mkdirSync(path);
    this.#undoings.push(() => fs.rmdirSync(path));
  }

  removeDirectory(path: string): void {
    this.prepare();
    this.#putAside(path);
  }

  rename(from: string, to: string): void {
    this.prepare();
    this.#move(from, to);
  }

  /** For a change that is made at once, such as one of permissions. */
  onFailure(undo: () => void): void {
    this.#undoings.push(undo);
  }

  prepare(): void {
    for (const [path, draft] of this.#pending) {
      try {
        if (fs.existsSync(path)) this.#putAside(path);
        if (draft) {
          fs.renameSync(draft, path);
          this.#undoings.push(() => fs.rmSync(path));
        }
      } catch (error) {
        throw executionError(refusalOf(error, path) ?? String(error));
      }
      this.#pending.delete(path);
    }
  }

  end(isCommitted: boolean): void {
    const removal = (path: string) => () => fs.rmSync(path, { recursive: true, force: true });
    const drafts = [...this.#pending.values()].filter((draft) => draft !== undefined);
    const steps = isCommitted
      ? this.#setAside.map(removal)
      : [...drafts.map(removal), ...this.#undoings.toReversed()];
    for (const step of steps) {
      try {
        step();
      } catch {
        // The statement's own outcome is what the user must hear, and the other steps are still worth taking.
      }
    }
  }

  #putAside(path: string): void {
    const aside = hiddenSibling(path);
    this.#move(path, aside);
    this.#setAside.push(aside);
  }

  #move(from: string, to: string): void {
    fs.renameSync(from, to);
    this.#undoings.push(() => fs.renameSync(to, from));
  }
}
