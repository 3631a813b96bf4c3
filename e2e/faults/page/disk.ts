import { openDB } from 'idb';
import { openDatabase } from '../../../src/browser/database.ts';

const SMALLEST_BALLAST = 512;

/** Runs `work` on the workspace's database, behind the engine's back. */
export async function withDatabase<T>(
  work: (database: Awaited<ReturnType<typeof openDatabase>>) => Promise<T>,
) {
  const database = await openDatabase('default', () => {});
  return work(database).finally(() => database.close());
}

/** Makes every staged block look as if it had been left long ago. */
export function ageLeases() {
  return withDatabase(async (database) => {
    const transaction = database.transaction('leases', 'readwrite');
    for await (const cursor of transaction.store) await cursor.update({ ...cursor.value, time: 0 });
    await transaction.done;
  });
}

const ballast = openDB('ballast', 1, {
  upgrade: (database) => database.createObjectStore('ballast', { autoIncrement: true }),
});

/** Takes all of the origin's quota but about `room` bytes. */
export async function fillDisk(quota: number, room: number) {
  for (let size = quota; size >= SMALLEST_BALLAST; ) {
    const { usage = 0 } = await navigator.storage.estimate();
    size = Math.min(size, quota - usage - room);
    if (size < SMALLEST_BALLAST) return;
    await (await ballast)
      .add('ballast', new Blob([new Uint8Array(size)]))
      .catch(() => (size = Math.floor(size * 0.7)));
  }
}

export async function emptyDisk() {
  await (await ballast).clear('ballast');
}
