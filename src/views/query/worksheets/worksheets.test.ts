import { expect, test, vi } from 'vitest';
import { localConnection } from '../../../connection/local/local-connection.ts';
import { Shelf } from '../../../connection/shelf.ts';
import { openWorkspace } from '../../../node/index.ts';
import { type Worksheet, Worksheets } from './worksheets.ts';

async function workspace() {
  const shelf = new Shelf<Worksheet>(await localConnection(await openWorkspace()), 'worksheets');
  const failures: unknown[] = [];
  async function openTab() {
    const tab = new Worksheets(shelf, undefined, (error) => failures.push(error));
    await tab.settled();
    return tab;
  }
  return { shelf, failures, openTab };
}

const texts = (tab: Worksheets) => tab.state.getState().all.map(({ text }) => text);
const activeId = (tab: Worksheets) => tab.state.getState().activeId!;

test('the last of many quick changes is the one that is stored', async () => {
  const { openTab } = await workspace();
  const tab = await openTab();
  for (const text of ['s', 'se', 'sel']) tab.change(activeId(tab), { text });
  await tab.settled();
  expect(tab.hasUnsaved).toBe(false);
  expect(texts(await openTab())).toEqual(['sel']);
});

test('when two tabs change a worksheet at once, both versions are kept', async () => {
  const { openTab } = await workspace();
  const first = await openTab();
  const { id } = first.open({ text: 'shared' });
  await first.settled();
  const second = await openTab();

  first.change(id, { text: 'one' });
  second.change(id, { text: 'two' });
  await vi.waitFor(() => {
    expect(texts(first).sort()).toEqual(['one', 'two']);
    expect(texts(second).sort()).toEqual(['one', 'two']);
  });
});

test('a save that fails is tried again with the next one', async () => {
  const { shelf, failures, openTab } = await workspace();
  const tab = await openTab();
  vi.spyOn(shelf, 'save').mockRejectedValueOnce(new Error('The disk is full'));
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
