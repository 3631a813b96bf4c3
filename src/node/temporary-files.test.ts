import { mkdtempSync, readdirSync, readlinkSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { TemporaryFiles } from './temporary-files.ts';

const folder = mkdtempSync(join(tmpdir(), 'skep-temporary-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** As Linux lists them. */
function openFiles() {
  return readdirSync('/proc/self/fd').filter((fd) => {
    try {
      return readlinkSync(`/proc/self/fd/${fd}`).startsWith(folder);
    } catch {
      return false;
    }
  }).length;
}

test.runIf(process.platform === 'linux')(
  'blocks have no name on the disk, and their file is closed with the last',
  async () => {
    const files = new TemporaryFiles(folder);
    await files.write(
      new Map([
        ['a', Uint8Array.of(1, 2)],
        ['b', Uint8Array.of(3)],
      ]),
    );
    await files.write(new Map([['c', Uint8Array.of(4, 5)]]));
    expect([readdirSync(folder), openFiles()]).toEqual([[], 1]);
    await files.discard(['a', 'unknown']);
    expect(await Promise.all(['a', 'b', 'c'].map((id) => files.read(id)))).toEqual([
      undefined,
      Uint8Array.of(3),
      Uint8Array.of(4, 5),
    ]);
    await files.discard(['b', 'c']);
    expect(openFiles()).toBe(0);
    await files.write(new Map([['d', Uint8Array.of(6)]]));
    expect(await files.read('d')).toEqual(Uint8Array.of(6));
    await files.discard(['d']);
  },
);

test('a folder that is not there is named', async () => {
  const files = new TemporaryFiles(join(folder, 'absent'));
  await expect(files.write(new Map([['a', Uint8Array.of(1)]]))).rejects.toThrow(
    /Cannot spill rows to .*absent/,
  );
  await files.discard(['a']);
});
