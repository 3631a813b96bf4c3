import { expect, test, vi } from 'vitest';
import { localConnection } from '../../../connection/local/local-connection.ts';
import { openWorkspace } from '../../../node/index.ts';
import { openWorksheets } from './worksheets.ts';

async function workspace() {
  const connection = await localConnection(await openWorkspace());
  const failures: unknown[] = [];
  /** With an earlier tab's memory, it is that tab reloaded. */
  async function openTab(memory = new Map<string, string>()) {
    const tab = openWorksheets(connection, {
      memory: {
        getItem: (key) => memory.get(key) ?? null,
        setItem: (key, value) => void memory.set(key, value),
      },
      onFailure: (error) => failures.push(error),
      onCopy() {},
    });
    await tab.settled();
    return Object.assign(tab, { memory });
  }
  async function twoTabs() {
    const first = await openTab();
    const { id } = first.open({ text: 'shared' });
    await first.settled();
    const second = await openTab();
    async function settle() {
      for (let round = 0; round < 3; round++) await Promise.all([first.settled(), second.settled()]);
    }
    return { id, first, second, settle };
  }
  return { connection, failures, openTab, twoTabs };
}

const texts = (tab) => tab.state.getState().all.map(({ text }) => text);
const activeId = (tab) => tab.state.getState().activeId;

test('the last of many quick changes is the one that is stored', async () => {
  const { openTab } = await workspace();
  const tab = await openTab();
  for (const text of ['s', 'se', 'sel']) tab.change(activeId(tab), { text });
  await tab.settled();
  expect(tab.hasUnsaved).toBe(false);
  expect(texts(await openTab())).toEqual(['sel']);
});

test('two tabs that keep typing in one worksheet each keep their text, with one copy between them', async () => {
  const { id, first, second, settle } = await (await workspace()).twoTabs();
  for (const length of [1, 2, 3]) {
    first.change(id, { text: 'one'.slice(0, length) });
    second.change(id, { text: 'two'.slice(0, length) });
    await settle();
  }
  expect([first.find(id)!.text, second.find(id)!.text]).toEqual(['one', 'two']);
  for (const tab of [first, second]) expect(texts(tab).sort()).toEqual(['one', 'two']);
});

test('changes to different fields are merged', async () => {
  const { id, first, second, settle } = await (await workspace()).twoTabs();
  first.change(id, { text: 'typed' });
  second.change(id, { database: 'shop' });
  await settle();
  for (const tab of [first, second])
    expect(tab.state.getState().all).toMatchObject([{ text: 'typed', database: 'shop' }]);
});

test('a worksheet closed in one tab stays in the other, across edits and reloads', async () => {
  const { openTab, twoTabs } = await workspace();
  const { id, first, second, settle } = await twoTabs();
  first.close(id);
  await settle();
  expect(texts(second)).toEqual(['shared']);
  expect(texts(await openTab(second.memory))).toEqual(['shared']);
  expect(texts(await openTab())).toEqual(['']);

  second.change(id, { text: 'edited' });
  await settle();
  expect(texts(first)).toEqual(['']);
  expect(texts(await openTab(first.memory))).toEqual(['']);
  expect(texts(await openTab())).toEqual(['edited']);
});

test('a closed worksheet can be reopened after a reload', async () => {
  const { openTab } = await workspace();
  const tab = await openTab();
  tab.close(tab.open({ text: 'kept', database: 'shop' }).id);
  await tab.settled();
  const reloaded = await openTab(tab.memory);
  reloaded.open((await reloaded.listClosed())[0]!);
  await reloaded.settled();
  expect((await openTab()).state.getState().all).toMatchObject([{ text: 'kept', database: 'shop' }]);
});

test('a worksheet of version 1 opens in the database that was last used', async () => {
  const { connection, openTab } = await workspace();
  const old = { id: 'w1', title: 'Week 1', text: 'select ${n}', variables: [['n', '1']] };
  await connection.documents.save('worksheets', 'w1', old, undefined);
  await connection.documents.save('session', 'database', 'shop', undefined);
  expect((await openTab()).state.getState().all).toEqual([{ ...old, database: 'shop' }]);
});

test('a save that fails is tried again with the next one', async () => {
  const { connection, failures, openTab } = await workspace();
  const tab = await openTab();
  vi.spyOn(connection.documents, 'save').mockRejectedValueOnce(new Error('The disk is full'));
  tab.open({ text: 'first' });
  await tab.settled();
  expect([failures.length, tab.hasUnsaved]).toEqual([1, true]);

  tab.open({ text: 'second' });
  await tab.settled();
  expect(texts(await openTab()).sort()).toEqual(['first', 'second']);
});

test('closing a worksheet shows its neighbour, and closing the last leaves a blank one', async () => {
  const tab = await (await workspace()).openTab();
  const [a, b, c] = ['a', 'b', 'c'].map((text) => tab.open({ text }).id);
  tab.activate(b);
  tab.close(b);
  expect(activeId(tab)).toBe(c);
  tab.close(c);
  tab.close(a);
  expect(tab.state.getState().all).toMatchObject([{ title: 'Worksheet1', text: '' }]);
});
