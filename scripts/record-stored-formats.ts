// Records a workspace in each stored format, as today's code writes it: tsx scripts/record-stored-formats.ts DIRECTORY
// Run it once for each new version of a format, keep that format's file, and leave older recordings as they are.
import 'fake-indexeddb/auto';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { gzipSync, strToU8, zipSync } from 'fflate';
import { databaseName } from '../src/browser/database.ts';
import { IndexedDbStore } from '../src/browser/indexed-db-store.ts';
import { addShare } from '../src/browser/shares/library.ts';
import { dumpDatabase } from '../src/browser/testing/database-dump.ts';
import { stringifyTagged } from '../src/connection/local/backup/tagged-json.ts';
import { connectTo } from '../src/connection/local/testing/connections.ts';
import { put, run } from '../src/connection/local/testing/scripts.ts';
import { doTermOfWork, LARGE_TEXT } from '../src/connection/local/testing/term-of-work.ts';
import { splitScript } from '../src/engine/language.ts';
import { MemoryStore, type Store } from '../src/engine/store.ts';
import { restoreLab } from '../src/node/backup-labs.ts';
import { DiskStore } from '../src/node/disk-store.ts';
import type { Envelope } from '../src/sharing/format/envelope.ts';
import { readFragment } from '../src/sharing/format/link.ts';
import { keepRemainder } from '../src/views/query/kept-remainder.ts';
import { remainderAfter } from '../src/views/query/remainder.ts';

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

/** Leaves out a workspace's `reserve`, a megabyte that only holds room on the disk. */
function zipAndRemove(folder: string, zipName: string): void {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => statSync(join(folder, name)).isFile() && basename(name) !== 'reserve')
    .map((name) => [name, readFileSync(join(folder, name))] as const);
  writeFileSync(join(directory, zipName), zipSync(Object.fromEntries(files)));
  rmSync(folder, { recursive: true });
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
zipAndRemove(disk, 'workspace.zip');

const withLab = mkdtempSync(join(tmpdir(), 'skep-recording-'));
await restoreLab(withLab, lab);
zipAndRemove(withLab, 'labs.zip');

// One share came as a link, and one as a file.
const shared = (name: string): Envelope =>
  readFragment(readFileSync(`src/sharing/testing/version-1/${name}.link`, 'utf8'));
await addShare(shared('worksheet'), 'link');
await addShare(shared('notebook'), 'file');
writeFileSync(
  join(directory, 'shares.json.gz'),
  gzipSync(strToU8(stringifyTagged(await dumpDatabase('skep-shares')))),
);

// The second of three statements has failed.
const script = 'create table bees (n int);\nselct n from bees;\ninsert into bees values (1);';
const items: Record<string, string> = {};
const setItem = (key: string, value: string): string => (items[key] = value);
Object.defineProperty(globalThis, 'sessionStorage', { value: { setItem, removeItem() {} } });
const statements = splitScript(script).map(({ start, end }) => ({ start, end }));
keepRemainder('w1', remainderAfter({ source: script, statements, done: 1 }, undefined));
writeFileSync(join(directory, 'session-storage.json'), `${JSON.stringify(items, null, 2)}\n`);
