import { expect, test } from 'vitest';
import { openWorkspace } from './index.ts';

test('an argument of the wrong type is refused by name, and nothing is written', async () => {
  const workspace = await openWorkspace();
  const session = await workspace.openSession();
  for (const [call, words] of [
    [() => workspace.writeFile('/a', { a: 1 }), /writeFile: data .* received Object/],
    [() => workspace.writeFile('/a', 3), 'writeFile: data'],
    [() => workspace.writeFile('/a', new Uint16Array([300])), 'writeFile: data'],
    [() => workspace.writeFile('/a'), 'writeFile: data'],
    [() => workspace.readFile(['/a']), 'readFile: path'],
    [() => workspace.openSession('sales'), 'openSession: state'],
    [() => session.execute(Buffer.from('select 1')), 'execute: text'],
    [() => session.execute('select 1', { signal: new AbortController() }), 'execute: options.signal'],
    [() => session.stream('select 1', { write() {} }), 'stream: consumer.start'],
    [() => openWorkspace({ memoryBudget: '1 GB' }), 'openWorkspace: options.memoryBudget'],
  ])
    await expect(call()).rejects.toThrow(words);
  await expect(workspace.readFile('/a')).rejects.toThrow('/a');
});

test.each(['hi', Buffer.from('hi'), new Uint8Array([104, 105])])('%o is written', async (data) => {
  const workspace = await openWorkspace();
  await workspace.writeFile('/a', data);
  expect([...(await workspace.readFile('/a'))]).toEqual([104, 105]);
});
