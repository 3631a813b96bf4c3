import { expect, test } from 'vitest';
import { Workspace } from '../running.ts';
import { MemoryStore } from '../store.ts';

async function source(script) {
  const workspace = await Workspace.open({
    store: new MemoryStore(),
    clock: Date.now,
    yieldToHost: async () => {},
  });
  await workspace.writeFile('file:///a.hql', new Uint8Array(script));
  return (await (await workspace.openSession()).execute('source /a.hql')).textRows();
}

const SCRIPT = "-- a name\nselect 'Zoë';";

test.each([
  ['UTF-8', Buffer.from(SCRIPT)],
  ['UTF-8 with a mark', Buffer.from(`\ufeff${SCRIPT}`)],
  ['UTF-16LE', Buffer.from(`\ufeff${SCRIPT}`, 'utf16le')],
  ['UTF-16BE', Buffer.from(`\ufeff${SCRIPT}`, 'utf16le').swap16()],
])('SOURCE reads %s', async (_, script) => expect(await source(script)).toEqual([['Zoë']]));

test('a script whose letters would be lost is refused', () =>
  expect(source(Buffer.from(SCRIPT, 'latin1'))).rejects.toThrow(/a.hql is not UTF-8 text.*line 2/s));
