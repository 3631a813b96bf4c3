import { expect, test } from 'vitest';
import { openWorkspace } from './index.ts';

test('the option timeZone is that of Hive and of the shell, and RESET goes back to it', async () => {
  const workspace = await openWorkspace({ timeZone: 'Pacific/Auckland' });
  const shell = await workspace.openShell();
  const { stdout } = await shell.run(
    `date -d @0 +%H; hive -S -e "set time zone UTC; reset; select from_unixtime(0, 'HH')"`,
  );
  expect(stdout).toBe('12\n12\n');
  await workspace.close();
});

test('an unknown zone is refused', async () => {
  await expect(openWorkspace({ timeZone: 'Mars/Olympus' })).rejects.toThrow('options.timeZone is wrong');
});
