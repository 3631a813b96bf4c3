import { beforeAll, expect, test } from 'vitest';
import { openWorkspace } from '../../../node/index.ts';

let workspace;
let session;

beforeAll(async () => {
  workspace = await openWorkspace();
  await workspace.writeFile('/hives/a.csv', 'name,frames\nnorth,ten\nsouth,8\n');
  await workspace.writeFile('/hives/b.csv', 'name,frames\nnorth,\nwest\n');
  session = await workspace.openSession();
  await session.execute(`create external table hives (name string, frames int)
    row format delimited fields terminated by ',' location '/hives' tblproperties ('skip.header.line.count'='1')`);
  await session.execute('create table packed stored as orc as select * from hives');
});

async function explain(sql, row, column) {
  const result = await session.execute(sql);
  expect(result.window(row, 1)[0][column]).toBeNull();
  const { reason, source } = await result.explainNull({ batches: result.batches, row, column });
  return source ? `${source.path}:${source.lineNumber} ${source.line} | ${reason}` : reason;
}

test.each([
  ['select * from hives', 0, 1, /^\/hives\/a.csv:2 north,ten \| 'ten' does not fit INT/],
  ['select * from hives', 2, 1, /^\/hives\/b.csv:2 north, \| The field is empty/],
  ['select frames from hives order by name desc limit 2', 0, 0, /b.csv:3 west \| The line has only 1 field/],
  [`select frames, count(*) from hives where name = 'west' group by frames`, 0, 0, /b.csv:3 /],
  [
    `select b.frames from hives a join (select * from hives) b on a.name = 'south' and b.name = 'west'`,
    0,
    0,
    /b.csv:3 /,
  ],
  [`select frames from (select 1 as frames union all select frames from hives) t`, 1, 0, /a.csv:2 /],
  ['select b.name from hives a left join hives b on a.frames = b.frames', 0, 0, /outer join found no match/],
  ['select frames + 1 from hives', 0, 0, /The query computes this value/],
  ['select frames from hives where rand() < 2', 0, 0, /cannot be traced/],
  ['select frames from packed', 2, 0, /stored as NULL in row 3 of \/user\/hive\/warehouse\/packed\/000000_0/],
])('%s, row %i', async (sql, row, column, expected) => {
  expect(await explain(sql, row, column)).toMatch(expected);
});

test('a row that is gone is not traced to another', async () => {
  const result = await session.execute('select * from hives');
  await workspace.writeFile('/hives/b.csv', 'name,frames\nnorth,\nwest,4\n');
  const { reason } = await result.explainNull({ batches: result.batches, row: 3, column: 1 });
  expect(reason).toMatch('The data has changed');
});
