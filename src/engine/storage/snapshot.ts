import { forEachEntry, lookUp, type SortedMap, withKey, withoutKey } from './sorted-map.ts';
import type { Entry, RecordAddress, Write } from './store.ts';

/** One record, before and after. Undoing a change is writing `before`. */
export interface Change extends RecordAddress {
  readonly before?: Entry;
  readonly after?: Entry;
}

/** Every record at one moment. */
export class Snapshot {
  readonly #collections: SortedMap<SortedMap<Entry>>;

  constructor(collections?: SortedMap<SortedMap<Entry>>) {
    this.#collections = collections;
  }

  get(collection: string, key: string): Entry | undefined {
    return lookUp(lookUp(this.#collections, collection), key);
  }

  hasRecords(collection: string): boolean {
    return lookUp(this.#collections, collection) !== undefined;
  }

  /** In key order. */
  forEachIn(collection: string, visit: (key: string, entry: Entry) => void): void {
    forEachEntry(lookUp(this.#collections, collection), visit);
  }

  forEach(visit: (address: RecordAddress, entry: Entry) => void): void {
    forEachEntry(this.#collections, (collection, records) =>
      forEachEntry(records, (key, entry) => visit({ collection, key }, entry)),
    );
  }

  hasSameRecords(other: Snapshot, collection: string): boolean {
    if (lookUp(this.#collections, collection) === lookUp(other.#collections, collection)) return true;
    let isSame = true;
    for (const [first, second] of [
      [this, other],
      [other, this],
    ] as const)
      first.forEachIn(
        collection,
        (key, { value }) => (isSame &&= second.get(collection, key)?.value === value),
      );
    return isSame;
  }

  with({ collection, key, entry }: Write): Snapshot {
    const before = lookUp(this.#collections, collection);
    const after = entry ? withKey(before, key, entry) : withoutKey(before, key);
    return new Snapshot(
      after ? withKey(this.#collections, collection, after) : withoutKey(this.#collections, collection),
    );
  }

  /** What these writes would change. Deleting a record that is not there changes nothing. */
  changesFrom(writes: Iterable<Write>): Change[] {
    const changes: Change[] = [];
    for (const { collection, key, entry: after } of writes) {
      const before = this.get(collection, key);
      if (before !== after) changes.push({ collection, key, before, after });
    }
    return changes;
  }
}
