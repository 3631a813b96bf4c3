import type { LocalConnection } from './connection.ts';
import type { SaveResult, StoredDocument } from './documents.ts';

/** Documents of one type. No save overwrites another tab's unseen. */
export class Shelf<T> {
  readonly name: string;
  readonly #connection: LocalConnection;

  constructor(connection: LocalConnection, name: string) {
    this.#connection = connection;
    this.name = name;
  }

  list(): Promise<StoredDocument<T>[]> {
    return this.#connection.documents.list(this.name) as Promise<StoredDocument<T>[]>;
  }

  get(id: string): Promise<StoredDocument<T> | undefined> {
    return this.#connection.documents.get(this.name, id) as Promise<StoredDocument<T> | undefined>;
  }

  /** Saves only if the stored version is still `version`; for a new document, that is `undefined`. */
  save(id: string, value: T, version: string | undefined): Promise<SaveResult<T>> {
    return this.#connection.documents.save(this.name, id, value, version) as Promise<SaveResult<T>>;
  }

  /** Applies `change` to the stored value, and again to the newer one if another tab gets in between. */
  async update(id: string, change: (value: T | undefined) => T): Promise<StoredDocument<T>> {
    let result: SaveResult<T> = { saved: false, current: await this.get(id) };
    while (!result.saved)
      result = await this.save(id, change(result.current?.value), result.current?.version);
    return result.current!;
  }

  remove(...ids: string[]): Promise<void> {
    return this.#connection.documents.remove(this.name, ids);
  }

  /** Hears which documents were saved or removed, here or in another tab. Returns the way to stop. */
  subscribe(listener: (ids: readonly string[]) => void): () => void {
    return this.#connection.subscribe((event) => {
      if (event.kind === 'documents' && event.shelf === this.name) listener(event.ids);
    });
  }
}
