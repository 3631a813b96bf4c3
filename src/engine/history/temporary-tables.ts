import type { Table } from '../metastore/model.ts';
import type { Change } from '../storage/snapshot.ts';
import { type Step, STEPS } from './steps.ts';

type Tables = ReadonlyMap<string, Table>;

/** A temporary table's files are in the history, but its definition is in a session, which this keeps in step. */
export class TemporaryTableHistory {
  readonly #steps = new Map<string, { readonly before: Tables; readonly after: Tables }>();

  remember(step: string, before: Tables, after: Tables): void {
    if (before !== after) this.#steps.set(step, { before, after });
  }

  /** The session's tables after a commit, if that has undone or redone a step that changed them. */
  follow(changes: readonly Change[]): Tables | undefined {
    if (this.#steps.size === 0) return undefined;
    const reversed: Step[] = [];
    for (const { collection, key, before, after } of changes) {
      if (collection !== STEPS.id || !this.#steps.has(key)) continue;
      if (!after) this.#steps.delete(key);
      else if (before) reversed.push(after.value as Step);
    }
    reversed.sort((first, second) => first.number - second.number);
    const lastRedone = reversed.findLast(({ undone }) => !undone);
    if (lastRedone) return this.#steps.get(lastRedone.id)!.after;
    return reversed[0] && this.#steps.get(reversed[0].id)!.before;
  }
}
