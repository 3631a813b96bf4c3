import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Workspace } from '../engine/running.ts';
import { MemoryStore } from '../engine/store.ts';
import { workbook } from '../importer/testing/imported.ts';
import { NODE_HOST } from './host.ts';
import { importFiles } from './import-files.ts';
import { RealDisk } from './real-disk.ts';
import { publicWorkspace } from './session.ts';
import { scratchDirectories } from './testing/scratch.ts';

const scratch = scratchDirectories();

test('an ambiguous file names itself and the flag, which takes a sheet that is called 2024', async () => {
  const file = join(scratch(), 'years.xlsx');
  const sheet = [
    ['a', 'b'],
    [1, 2],
    [3, 4],
  ];
  await writeFile(file, workbook({ 2023: sheet, 2024: sheet }));
  const localDisk = (transaction) => new RealDisk(transaction);
  const workspace = await Workspace.open({ ...NODE_HOST, store: new MemoryStore(), localDisk });
  const reports = [];
  const console = { report: (line) => reports.push(line), interruptible: (work) => work(undefined) };
  const run = (table, ...importOption) =>
    importFiles(workspace, { import: [[table, file]], importOption }, console);

  await expect(run('t')).rejects.toThrow(/years.xlsx: Cannot import.*part: "2024".*--import-option/s);
  await run('t', ['part', '2024'], ['skipFooter', '1']);
  await run('u', ['part', '"2024"']);
  expect(reports).toEqual([
    `Imported 1 row from ${file} as t`,
    expect.stringContaining('from row 3'),
    `Imported 2 rows from ${file} as u`,
  ]);
  await expect(run('t', ['part', '2024'])).rejects.toThrow('Leave out --import');

  const both = (...importOption) =>
    importFiles(
      workspace,
      {
        import: [
          ['v', file],
          ['w', file],
        ],
        importOption,
      },
      console,
    );
  await expect(both()).rejects.toThrow('--import-option v.KEY=VALUE');
  await expect(both(['x.part', '2024'])).rejects.toThrow('no --import makes a table x');
  await both(['part', '2024'], ['v.skipFooter', '1']);
  expect(reports.at(-3)).toContain('1 row');
  expect(reports.at(-1)).toContain('2 rows');
});

test('importTable hears its signal, and leaves no table', async () => {
  const workspace = publicWorkspace(await Workspace.open({ ...NODE_HOST, store: new MemoryStore() }));
  const session = await workspace.openSession();
  await workspace.writeFile('/a.csv', 'n,m\n1,2\n');
  const importing = session.importTable({ path: '/a.csv', table: 't', signal: AbortSignal.abort() });
  await expect(importing).rejects.toThrow('cancelled');
  await expect(session.execute('describe t')).rejects.toThrow('not found');
});
