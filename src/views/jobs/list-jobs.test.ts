import { expect, test } from 'vitest';
import { localConnection } from '../../connection/local/local-connection.ts';
import { Shelf } from '../../connection/shelf.ts';
import { openWorkspace } from '../../node/index.ts';
import { archiveOldJobs } from '../workbench/job-archive.ts';
import RECORDED_PAGE from './archive-page-1.json' with { type: 'json' };
import { allJobs, archivedJobs } from './list-jobs.ts';

test('old jobs of version 1 are all kept, in few documents, even when two tabs archive at once', async () => {
  const connection = await localConnection(await openWorkspace());
  const [recent, archive] = [new Shelf(connection, 'jobs'), new Shelf(connection, 'job-archive')];
  for (let n = 0; n < 1050; n++) {
    const text = `select 'мёд ${n}'`;
    const statements = [{ text, database: 'shop', status: 'succeeded', log: [`line ${n}`], notes: [] }];
    const job = { title: 'Week 1', text, status: 'succeeded', startedAt: n, statements };
    await recent.save(String(n).padStart(5, '0'), job, undefined);
  }
  await Promise.all([archiveOldJobs(recent, archive), archiveOldJobs(recent, archive)]);

  expect(await recent.list()).toHaveLength(250);
  const jobs = allJobs(archivedJobs(await archive.list()), await recent.list(), new Set());
  expect(jobs.map(({ startedAt }) => startedAt)).toEqual(Array.from({ length: 1050 }, (_, n) => 1049 - n));
  expect(jobs.at(-8)).toMatchObject({ text: "select 'мёд 7'", databases: ['shop'], variables: [] });
  expect(jobs.at(-8)!.readLog()).toMatchObject([{ log: ['line 7'] }]);
});

test('a recorded page of format 1 opens whole', () => {
  const jobs = archivedJobs([{ id: 'page', version: '', value: RECORDED_PAGE }]);
  expect(jobs).toHaveLength(200);
  expect(jobs[199]).toMatchObject({ id: 'job-199', databases: ['shop'], variables: [['n', '1']] });
  expect(jobs[199]!.readLog()).toMatchObject([{ log: ['OK, 1 row'], rowCount: 1 }]);
});
