import { expect, test } from 'vitest';
import { openWorkspace } from '../../../node/index.ts';

const session = await (await openWorkspace()).openSession();

async function call(body, query = 'select f(1)') {
  await session.execute(
    `create temporary function f(n int) returns string language javascript as $$${body}$$`,
  );
  return (await (await session.execute(query)).textRows()).flat();
}

test.each([
  ['for (;;) try { for (;;); } catch {}', 'more than 2 seconds'],
  ['const kept = []; for (;;) kept.push(new ArrayBuffer(1 << 22));', 'more than 128 MB'],
])('stops at a limit, and works again afterwards: %s', async (body, reason) => {
  await expect(call(body, 'select f(n) from (select explode(array(1)) n) t')).rejects.toThrow(reason);
  expect(await call('return n + 1')).toEqual(['2']);
});

test('keeps nothing from one statement to the next', async () => {
  const query = 'select f(n) from (select explode(array(1, 1)) n) t';
  expect(await call('return (globalThis.calls = (globalThis.calls ?? 0) + 1)', query)).toEqual(['1', '2']);
  expect((await (await session.execute(query)).textRows()).flat()).toEqual(['1', '2']);
});

test('hands back any text whole', async () => {
  expect(await call("return 'a\\0b\\n😀'")).toEqual(['a\0b\n😀']);
});
