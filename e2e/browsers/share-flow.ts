import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { retailCsv } from '../../src/samples/retail.ts';
import type { StaticHost } from '../static-host.ts';
import { PLAIN_HOST } from './browser.ts';
import type { User } from './user.ts';

/** Rows of noise that bring the link near its greatest length. */
const NOISE_ROWS = 7500;

const TABLES = `create table noise stored as orc tblproperties ('transactional' = 'true') as
  select md5(string(n + 1)) hash from (select posexplode(split(space(${NOISE_ROWS - 1}), ' ')) as (n, s)) t;
update noise set hash = 'changed' where hash = md5('1');
create function tag(s string) returns string language javascript as $$return 'é' + s$$;
select count(*) from noise`;
const QUERY = `select tag(min(hash)), sum(int(hash = 'changed')), max(r.sold)
from noise, (select sum(quantity) sold from sample_retail) r`;

const hashes = Array.from({ length: NOISE_ROWS - 1 }, (_, at) =>
  createHash('md5')
    .update(String(at + 2))
    .digest('hex'),
);
const sales = [...retailCsv(100_000)].join('').trim().split('\n');
const ANSWER = [`é${hashes.sort()[0]}`, 1, sales.reduce((sum, line) => sum + Number(line.split(',')[3]), 0)];

/** Makes a link over plain http, and gives its fragment. */
export async function makeLink(user: User, host: StaticHost): Promise<string> {
  await user.browser.goto(host.url(PLAIN_HOST));
  assert.equal(await user.inPage(() => isSecureContext), false);
  await user.count('.monaco-editor .view-lines', 1);
  await user.press('Online retail', 'button > strong');
  await user.see('[aria-label=Results] [role=gridcell]', 'United Kingdom');
  await user.execute(TABLES, [NOISE_ROWS]);
  await user.execute(QUERY, ANSWER);
  await user.press('Share');
  await user.press('Copy Link');
  await user.see('[role=dialog] button', 'Copied');
  const link = await user.inPage(
    () => document.querySelector<HTMLInputElement>('[role=dialog] input')!.value,
  );
  assert.ok(link.length > 180_000, `The link has only ${link.length} characters`);
  return new URL(link).hash;
}

/** Opens another browser's link over plain http, where this one has stored nothing yet: whole, and embedded. */
export async function followLink(user: User, host: StaticHost, fragment: string): Promise<void> {
  for (const page of ['', 'embed.html']) {
    await user.browser.goto(host.url(PLAIN_HOST) + page + fragment);
    await user.see('.monaco-editor .view-lines', 'select tag(');
    await user.see('[role=tabpanel]', 'Nothing has run');
    await user.press('Execute');
    await user.see('[aria-label=Results] [role=gridcell], [role=tabpanel] [role=alert]', ANSWER.join('|'));
  }
}
