import { openDB } from 'idb';

/** An IndexedDB database as plain data, its schema included. */
interface Dump {
  readonly version: number;
  readonly stores: readonly {
    readonly name: string;
    readonly keyPath: string | string[] | null;
    readonly records: readonly { key: IDBValidKey; value?: unknown; blob?: Uint8Array<ArrayBuffer> }[];
  }[];
}

export async function dumpDatabase(name: string): Promise<Dump> {
  const database = await openDB(name);
  const stores = [];
  for (const store of database.objectStoreNames) {
    const records = [];
    for (const key of await database.getAllKeys(store)) {
      const value: unknown = await database.get(store, key);
      records.push(
        value instanceof Blob ? { key, blob: new Uint8Array(await value.arrayBuffer()) } : { key, value },
      );
    }
    stores.push({ name: store, keyPath: database.transaction(store).store.keyPath, records });
  }
  database.close();
  return { version: database.version, stores };
}

export async function loadDatabase(name: string, { version, stores }: Dump) {
  const database = await openDB(name, version, {
    upgrade(empty) {
      for (const { name: storeName, keyPath, records } of stores) {
        const store = empty.createObjectStore(storeName, { keyPath });
        for (const { key, value, blob } of records)
          void store.put(blob ? new Blob([blob]) : value, keyPath ? undefined : key);
      }
    },
  });
  database.close();
}
