import { expect, it, vi } from 'vitest';
import { openShell } from '../testing/machine.ts';

it('reports a sound file system, and fails on one that has lost a block', async () => {
  const { workspace, run } = await openShell();
  await workspace.writeFile('/data/a', 'abc');
  expect(await run('hdfs fsck /data')).toMatch(/Total size:\t3 B.*path '\/data' is HEALTHY\n$/s);
  vi.spyOn(workspace.repository.store, 'listBlocks').mockResolvedValue([]);
  expect(await run('hdfs fsck /; echo "[$?]"')).toMatch(/\/data\/a: MISSING block.*is CORRUPT\n\[1\]/s);
});
