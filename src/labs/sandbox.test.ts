import { expect, test } from 'vitest';
import { openSandbox } from './sandbox.ts';

test('a sandbox refuses to fill the memory with files', async () => {
  const { files } = await openSandbox(60);
  const data = new Blob([new Uint8Array(100e6)]);
  const upload = (path: string) => files.upload([{ path, data }], 'refuse');
  await upload('/a');
  await upload('/b');
  await expect(upload('/c')).rejects.toThrow('at most 256 MB');
});
