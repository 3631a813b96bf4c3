import { type Collection, collectionPath } from './collection.ts';
import type { Change, Snapshot } from './snapshot.ts';
import { Staging } from './staging.ts';
import type { RecordAddress, Store, Write } from './store.ts';

/** Changes outside the store, such as to a real disk, that stand or fall with a transaction. */
export interface Participant {
  /** Called just before the commit, which it stops by throwing. */
  prepare(): void;
  end(isCommitted: boolean): void;
}

/**
 * A snapshot plus one's own writes. It remembers what it read, and commits only if none of that has changed.
 * Values are shared with every other reader: never change one in place.
 */
export class Transaction {
  readonly store: Store;
  readonly staging: Staging;
  readonly participants: Participant[] = [];
  readonly #base: Snapshot;
  #view: Snapshot;
  readonly #writes = new Map<string, Write>();
  readonly #read = new Map<string, Set<string>>();
  readonly #listed = new Set<string>();
  readonly #families = new Set<string>();

  constructor(store: Store, snapshot: Snapshot, staging = new Staging(store)) {
    this.store = store;
    this.staging = staging;
    this.#base = snapshot;
    this.#view = snapshot;
  }

  /** All records with this transaction's writes. Reading it does not make the commit depend on anything. */
  get snapshot(): Snapshot {
    return this.#view;
  }

  get<T>(collection: Collection<T>, key: string): T | undefined {
    const keys = this.#read.get(collection.id);
    if (keys) keys.add(key);
    else this.#read.set(collection.id, new Set([key]));
    return this.peek(collection, key);
  }

  /** Reads without depending on the answer: a later change to the record does not stop the commit. */
  peek<T>(collection: Collection<T>, key: string): T | undefined {
    return this.#view.get(collection.id, key)?.value as T | undefined;
  }

  /** In key order. */
  entries<T>(collection: Collection<T>): [key: string, value: T][] {
    this.#listed.add(collection.id);
    const entries: [string, T][] = [];
    this.#view.forEachIn(collection.id, (key, { value }) => entries.push([key, value as T]));
    return entries;
  }

  keys(collection: Collection<unknown>): string[] {
    return this.entries(collection).map(([key]) => key);
  }

  values<T>(collection: Collection<T>): T[] {
    return this.entries(collection).map(([, value]) => value);
  }

  /** Every record in every collection of these families. */
  recordsOf(families: readonly string[]): Write[] {
    for (const family of families) this.#families.add(family);
    const records: Write[] = [];
    this.#view.forEach((address, entry) => {
      if (families.includes(collectionPath(address.collection)[0])) records.push({ ...address, entry });
    });
    return records;
  }

  isEmpty(collection: Collection<unknown>): boolean {
    this.#listed.add(collection.id);
    return !this.#view.hasRecords(collection.id);
  }

  /** The record keeps `blocks` alive; a block is deleted with the last record that names it. */
  put<T>(collection: Collection<T>, key: string, value: NoInfer<T>, blocks?: readonly string[]): void {
    this.write({ collection: collection.id, key, entry: blocks ? { value, blocks } : { value } });
  }

  delete(collection: Collection<unknown>, key: string): void {
    this.write({ collection: collection.id, key });
  }

  write(write: Write): void {
    this.#writes.set(write.collection + write.key, write);
    this.#view = this.#view.with(write);
  }

  /** What this transaction has changed so far. */
  changes(): Change[] {
    return this.#base.changesFrom(this.#writes.values());
  }

  /** Whether the records and collections that this transaction read are still the same in a later snapshot. */
  wouldReadAlike(later: Snapshot): boolean {
    const isSame = (collection: string, key: string): boolean =>
      this.#view.get(collection, key)?.value === later.get(collection, key)?.value;
    return (
      [...this.#listed].every((collection) => this.#view.hasSameRecords(later, collection)) &&
      [...this.#read].every(([collection, keys]) => [...keys].every((key) => isSame(collection, key)))
    );
  }

  dependsOn({ collection, key }: RecordAddress): boolean {
    if (this.#families.size > 0 && this.#families.has(collectionPath(collection)[0])) return true;
    return this.#listed.has(collection) || (this.#read.get(collection)?.has(key) ?? false);
  }
}
