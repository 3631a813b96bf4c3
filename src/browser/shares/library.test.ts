import 'fake-indexeddb/auto';
import { readFileSync } from 'node:fs';
import { gunzipSync, strFromU8 } from 'fflate';
import { afterEach, expect, it, vi } from 'vitest';
import { parseTagged } from '../../connection/local/backup/tagged-json.ts';
import { readFragment } from '../../sharing/format/link.ts';
import { execute, openAsReader } from '../../sharing/testing/workspaces.ts';
import { loadDatabase } from '../testing/database-dump.ts';
import { connectToShare } from './connect.ts';
import { addShare, KEPT_DAYS, openShare, removeOldShares } from './library.ts';

// It would start a worker.
vi.mock('./connect.ts', () => ({ connectToShare: vi.fn(async () => ({})) }));
afterEach(() => vi.restoreAllMocks());

const [WORKSHEET, NOTEBOOK] = ['8563771d42342779', 'e252aa3049775946'];
const RECORDED_ON = Date.parse('2027-01-04');
const setDay = (day: number) => vi.spyOn(Date, 'now').mockReturnValue(RECORDED_ON + day * 24 * 3600 * 1000);

it('opens the shares of version 1, and keeps each until its time is up', async () => {
  const recording = readFileSync(new URL('testing/version-1/shares.json.gz', import.meta.url));
  await loadDatabase('skep-shares', parseTagged(strFromU8(gunzipSync(recording))) as never);

  setDay(KEPT_DAYS);
  await removeOldShares();
  await openShare(NOTEBOOK);
  const [workspace, { source }] = vi.mocked(connectToShare).mock.lastCall!;
  // The reader's own work is stored under this name.
  expect(workspace).toBe(`share:${NOTEBOOK}`);
  expect(source!.carrier).toBe('file');
  const { reader, document } = await openAsReader(source!.bytes);
  expect((await execute(reader, document)).rows).toEqual([['north', '14']]);

  // Only the notebook has been opened since the recording.
  setDay(KEPT_DAYS + 1);
  await removeOldShares();
  expect(await openShare(WORKSHEET)).toBeUndefined();
  const link = readFileSync(
    new URL('../../sharing/testing/version-1/notebook.link', import.meta.url),
    'utf8',
  );
  expect(await addShare(readFragment(link), 'link')).toBe(true);
});
