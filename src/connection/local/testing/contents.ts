import { bytesToHex } from '@noble/hashes/utils.js';
import type { LocalConnection } from '../../connection.ts';

/** Every file, with a digest of its bytes, and every database, table and partition. */
export async function contentsOf({ files, catalog }: LocalConnection) {
  const entries = [];
  for (const root of ['/', 'file:///']) {
    for (const { contentId: _, ...status } of await files.search(root, '', Infinity)) {
      const bytes = status.kind === 'file' && (await files.read(status.path, 0, status.size));
      entries.push({ ...status, digest: bytes && (await digestOf(bytes)) });
    }
  }
  const databases = await catalog.listDatabases();
  const tables = [];
  for (const database of databases) {
    for (const { name } of await catalog.listTables(database)) {
      const table = (await catalog.describeTable(database, name))!;
      tables.push({ ...table, partitions: await catalog.listPartitions(database, name) });
    }
  }
  return { entries, databases, tables };
}

async function digestOf(bytes: Uint8Array) {
  return bytesToHex(new Uint8Array(await crypto.subtle.digest('SHA-256', bytes as BufferSource)));
}
