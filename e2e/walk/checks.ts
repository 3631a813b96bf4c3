import { HOME, linesOf, type Model, nameOf, parentOf, placeOf } from './model.ts';
import { readFiles, readTables } from './probe.ts';
import { VARIABLE } from './statements.ts';
import type { Tab } from './tab.ts';

/** One thing that every tab must agree with the model about. It gives nothing where it does not apply. */
type Check = (tab: Tab, model: Model) => Promise<{ seen: unknown; expected: unknown } | undefined>;

const mapValues = <A, B>(entries: Iterable<[string, A]>, change: (value: A) => B): Record<string, B> =>
  Object.fromEntries(Array.from(entries, ([key, value]) => [key, change(value)]));

export const CHECKS: Record<string, Check> = {
  async files(tab, { data }) {
    return { seen: await readFiles(tab.page), expected: Object.fromEntries(data.files) };
  },

  async tables(tab, { data }) {
    const [seen, expected] = [await readTables(tab.page), [...data.tables]].map((tables) =>
      mapValues(tables, (table) => ({
        columns: table.columns,
        location: table.location,
        rows: linesOf(table),
      })),
    );
    return { seen, expected };
  },

  /** A tab may also show worksheets that another tab opened, but none that nobody made. */
  async worksheets(tab, { worksheets, hasRestoredWorksheets }) {
    if (tab.route !== '/query') return undefined;
    const shown = (await tab.shownWorksheets()).filter(
      ({ id, title }) =>
        tab.worksheets.has(id) ||
        !(worksheets.has(id) || (hasRestoredWorksheets && title.endsWith('(restored)'))),
    );
    return {
      seen: shown.map(({ title, isActive }) => title + (isActive ? ', in front' : '')).sort(),
      expected: Array.from(
        tab.worksheets,
        (id) => worksheets.get(id)!.title + (id === tab.active ? ', in front' : ''),
      ).sort(),
    };
  },

  async 'worksheet in front'(tab, { worksheets }) {
    if (tab.route !== '/query') return undefined;
    const { text, database, variable } = worksheets.get(tab.active)!;
    const [shownText, databases, variables] = await Promise.all([
      tab.shownText(),
      tab.page
        .locator('section[aria-label=Database]:not([inert] *) button[aria-haspopup=listbox]')
        .allTextContents(),
      tab.page
        .locator('[aria-label=Variables]:not([inert] *) input')
        .evaluateAll((inputs: HTMLInputElement[]) => inputs.map(({ value }) => value)),
    ]);
    return {
      seen: { text: shownText, databases, variables },
      expected: { text, databases: [database], variables: text.includes(VARIABLE) ? [variable] : [] },
    };
  },

  async result(tab) {
    if (!tab.result) return undefined;
    return { seen: (await tab.rows()).map((row) => row.join(' ')).sort(), expected: tab.result };
  },

  async 'folder in sight'({ page, path }, { data }) {
    if (!path || (path !== HOME && data.files.get(path) !== null)) return undefined;
    const names = await page.locator('[role=grid][aria-label=Files] a').allTextContents();
    return {
      seen: names.filter((name) => name !== '.Trash').sort(),
      expected: [...data.files.keys()]
        .filter((each) => parentOf(each) === path)
        .map(nameOf)
        .sort(),
    };
  },

  async 'file in sight'(tab, { data }) {
    const { path, draft } = tab;
    const isDraft = draft && path === (placeOf(draft, data) ?? draft.path);
    const expected = isDraft ? draft.text : path && data.files.get(path);
    return expected ? { seen: await tab.shownText(), expected } : undefined;
  },
};
