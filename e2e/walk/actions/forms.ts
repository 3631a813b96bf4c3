import { expect } from '@playwright/test';
import type { Table } from '../model.ts';
import type { Tab } from '../tab.ts';
import type { Action, Feature, Step } from '../walk.ts';
import { TABLE_NAMES } from './queries.ts';

const MAX_COLUMNS = 4;

const routeOf = (name: string): string => `/tables/${name.replace('.', '/')}`;
const columnName = (tab: Tab, number: number) =>
  tab.page.getByRole('textbox', { name: `Name of column ${number}` });

async function edit(tab: Tab, name: string, fillIn: () => Promise<void>): Promise<void> {
  await tab.visit(routeOf(name));
  await tab.press('Edit');
  await fillIn();
  await tab.press('Save');
  await expect(tab.button('Edit')).toBeVisible();
}

async function addColumn(tab: Tab, number: number, column: string): Promise<void> {
  await tab.press('Add column');
  await columnName(tab, number).fill(column);
}

export const forms: Feature = (walk) => {
  const { model, random } = walk;

  function onTable(weight: number, plan: (name: string, table: Table, tab: Tab) => Step | undefined): Action {
    return {
      weight,
      plan() {
        const entry = walk.pick(model.data.tables);
        return entry && plan(...entry, walk.tab);
      },
    };
  }

  /** `columns` has each column that the table will have, with the place that it had. */
  function editStep(
    name: string,
    table: Table,
    text: string,
    fillIn: () => Promise<void>,
    columns: [name: string, from?: number][],
  ): Step | undefined {
    if (!table.rows) return undefined;
    return {
      text: `edit ${name}: ${text}`,
      async perform() {
        await edit(walk.tab, name, fillIn);
        table.id = model.serial();
        table.columns = columns.map(([column]) => column);
        table.rows = table.rows!.map((row) =>
          columns.map(([, from]) => (from === undefined ? null : row[from]!)),
        );
      },
    };
  }

  const kept = ({ columns }: Table): [string, number?][] => columns.map((column, at) => [column, at]);

  return [
    onTable(2, (name, table, tab) => {
      const at = random.between(0, table.columns.length - 1);
      const column = `c${model.serial()}`;
      const fillIn = () => columnName(tab, at + 1).fill(column);
      return editStep(
        name,
        table,
        `rename ${table.columns[at]} to ${column}`,
        fillIn,
        kept(table).with(at, [column, at]),
      );
    }),
    onTable(1, (name, table, tab) => {
      const count = table.columns.length;
      if (count >= MAX_COLUMNS) return undefined;
      const column = `c${model.serial()}`;
      return editStep(name, table, `add ${column}`, () => addColumn(tab, count + 1, column), [
        ...kept(table),
        [column],
      ]);
    }),
    onTable(1, (name, table, tab) => {
      const count = table.columns.length;
      const column = `c${model.serial()}`;
      async function fillIn(): Promise<void> {
        await tab.press(`Remove column ${count}`);
        await addColumn(tab, count, column);
      }
      return editStep(
        name,
        table,
        `remove ${table.columns.at(-1)}, and add ${column}`,
        fillIn,
        kept(table).with(-1, [column]),
      );
    }),
    onTable(1, (name, _, tab) => ({
      text: `drop ${name} in TABLES`,
      async perform() {
        await tab.visit(routeOf(name));
        await tab.press('Drop');
        await tab.submit('Drop');
        model.trashFromTable(name, 'table');
      },
    })),
    {
      weight: 2,
      plan() {
        const table = random.pick(TABLE_NAMES);
        const name = `default.${table}`;
        if (model.data.tables.has(name)) return undefined;
        const column = `c${model.serial()}`;
        const row = [`${model.serial()}`, `${model.serial()}`];
        return {
          text: `Upload Table ${name}: rename the first column to ${column}, then change the quote character`,
          async perform() {
            const { tab } = walk;
            const { page } = tab;
            await tab.visit('/tables/default');
            await tab.press('NEW TABLE');
            await tab.press('Upload Table');
            const choosing = page.waitForEvent('filechooser');
            await tab.press('Browse');
            const buffer = Buffer.from(`a,b\n${row.join()}\n`);
            await (await choosing).setFiles({ name: `${table}.csv`, mimeType: 'text/csv', buffer });
            await tab.choose(page.getByRole('button', { name: /Database$/ }), 'default');
            await columnName(tab, 1).fill(column);
            await tab.choose(page.getByRole('button', { name: /Quote Character$/ }), "'");
            await tab.press('Create');
            await expect(page.getByRole('heading', { name: table, exact: true })).toBeVisible();
            model.newTable(name, [column, 'b'], [row]);
          },
        };
      },
    },
  ];
};
