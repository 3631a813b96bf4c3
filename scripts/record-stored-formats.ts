// Records a workspace in each stored format, as today's code writes it: tsx scripts/record-stored-formats.ts DIRECTORY
// Run it once for each new version of a format, keep that format's file, and leave older recordings as they are.
import 'fake-indexeddb/auto';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync, strToU8, zipSync } from 'fflate';
import { databaseName } from '../src/browser/database.ts';
import { IndexedDbStore } from '../src/browser/indexed-db-store.ts';
import { dumpDatabase } from '../src/browser/testing/database-dump.ts';
import { stringifyTagged } from '../src/connection/local/backup/tagged-json.ts';
import { connectTo } from '../src/connection/local/testing/connections.ts';
import { put, run } from '../src/connection/local/testing/scripts.ts';
import { doTermOfWork, LARGE_TEXT } from '../src/connection/local/testing/term-of-work.ts';
import { MemoryStore, type Store } from '../src/engine/store.ts';
import { DiskStore } from '../src/node/disk-store.ts';

const directory = process.argv[2]!;
mkdirSync(directory);

/** Leaves a staged block behind, as a crash does. */
async function work(store: Store) {
  const connection = await connectTo(store);
  await put(connection, '/large.txt', LARGE_TEXT);
  await doTermOfWork(connection);
  await store.stageBlocks(new Map([['abandoned', new Uint8Array(1)]]));
  return connection;
}

// The backup has a file that only its checkpoint holds, and a lab.
const source = await work(new MemoryStore());
const lab = {
  edition: 'bees',
  title: 'Bees',
  passedSteps: 1,
  openedAt: 1,
  file: readFileSync('src/labs/testing/version-1/bees.lab.json', 'utf8'),
  workspace: await source.maintenance.backup(),
};
await source.files.delete(['/large.txt']);
const backup = await source.maintenance.backup([lab]);
writeFileSync(join(directory, 'backup.zip'), new Uint8Array(await backup.arrayBuffer()));

// A second backup has the optional parts of a table's definition, and a definition in the trash.
const optional = await connectTo(new MemoryStore());
for (const statement of [
  'create table moments (id bigint, at timestamp with local time zone) stored as orc',
  "insert into moments select surrogate_key(), timestamplocaltz '2024-06-01 12:00:00 Europe/Paris'",
  'create table widened (n int) stored as orc',
  'insert into widened values (7)',
  'alter table widened change n n double',
  "create table quoted (n int) row format serde 'org.apache.hadoop.hive.serde2.OpenCSVSerde'",
  'create view sevens as select n from widened',
  'drop view sevens',
])
  await run(optional, statement);
const optionalBackup = await optional.maintenance.backup();
writeFileSync(join(directory, 'optional-parts.zip'), new Uint8Array(await optionalBackup.arrayBuffer()));

await (await work(await IndexedDbStore.open('recorded', () => {}))).close();
const dump = stringifyTagged(await dumpDatabase(databaseName('recorded')));
writeFileSync(join(directory, 'indexed-db.json.gz'), gzipSync(strToU8(dump)));

const disk = mkdtempSync(join(tmpdir(), 'skep-recording-'));
await (await work(await DiskStore.open(disk))).close();
const files = readdirSync(disk, { recursive: true, encoding: 'utf8' })
  .filter((name) => statSync(join(disk, name)).isFile())
  .map((name) => [name, readFileSync(join(disk, name))] as const);
writeFileSync(join(directory, 'workspace.zip'), zipSync(Object.fromEntries(files)));
rmSync(disk, { recursive: true });
