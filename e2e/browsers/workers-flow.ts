import assert from 'node:assert/strict';
import type { User } from './user.ts';

const ROWS = 800_000;
/** Whether a worker is ready in time depends on the machine, so the query is repeated until one has been. */
const MOST_RUNS = 30;

/** Text that is not ASCII and does not repeat, which the browser's decoder must be able to read in shared memory. */
const CREATE = `create table if not exists words as
select concat('é', n) word from (select posexplode(split(space(${ROWS - 1}), ' ')) as (n, s)) t;`;
/** The hash makes it long enough to be worth a worker on a fast machine with two cores. */
const QUERY = `select concat(count(*), ' ', sum(length(regexp_replace(word, '[1-4]', '')))) from words where md5(word) <> ''`;

let letters = 0;
for (let n = 0; n < ROWS; n++) letters += `é${n}`.replace(/[1-4]/g, '').length;
const ANSWER = `${ROWS} ${letters}`;

/** A query over cached columns gives the right answer with a worker's help. */
export async function queryWithWorkers(user: User, isIsolated: boolean): Promise<void> {
  assert.equal(await user.inPage(() => crossOriginIsolated), isIsolated);
  await user.execute(`set skep.workers=2;\n${CREATE}\n${QUERY}`, [ANSWER]);
  for (let run = 0; run < MOST_RUNS; run++) {
    await user.execute(QUERY, [ANSWER]);
    await user.press('LOG');
    await user.see('[aria-label=Log]', 'OK, 1 row');
    const [log] = await user.texts('[aria-label=Log]');
    await user.press('RESULTS');
    if (log.includes('Other threads did')) return;
  }
  assert.fail('No worker took a morsel');
}
