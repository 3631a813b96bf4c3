import { expect, onTestFinished, test, vi } from 'vitest';
import { DryRun } from '../engine/running.ts';
import { openAssistant } from './testing/assistant.ts';

const text = `${Array.from({ length: 30 }, (_, n) => `create table own${n} (n int);`).join('\n')}\nselect * from `;

async function open() {
  const { assistant, connection } = await openAssistant();
  await assistant.check({ text });
  const played = vi.spyOn(DryRun.prototype, 'execute');
  onTestFinished(() => played.mockRestore());
  const tables = async () =>
    (await assistant.complete({ text }, text.length)).suggestions.map(({ label }) => label);
  return { assistant, connection, played, tables };
}

test('the same catalogue again does not make a completion play the worksheet', async () => {
  const { assistant, connection, played, tables } = await open();
  await assistant.setCatalog(await connection.catalog.snapshot());
  expect(await tables()).toContain('own29');
  expect(played).not.toHaveBeenCalled();
});

test('after a change, the worksheet is played before a completion has to wait for that', async () => {
  const { assistant, connection, played, tables } = await open();
  await connection.queries.execute('main', 'create table later (n int)');
  const catchingUp = assistant.setCatalog(await connection.catalog.snapshot());
  expect(await tables()).toContain('own29');
  await catchingUp;
  played.mockClear();
  expect(await tables()).toEqual(expect.arrayContaining(['own29', 'later']));
  expect(played).not.toHaveBeenCalled();
});
