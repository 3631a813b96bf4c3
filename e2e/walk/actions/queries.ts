import { expect } from '@playwright/test';
import { DATABASES, type Script, type Statement, type Worksheet } from '../model.ts';
import { apply, textOf, VARIABLE } from '../statements.ts';
import type { Action, Feature, Step, Walk } from '../walk.ts';

export const TABLE_NAMES = ['sales', 'stock'];
const FORMATS = ['textfile', 'orc', 'parquet', 'avro'];
/** RESULTS draws only the rows in sight. */
const ROWS_IN_SIGHT = 8;

export function worksheetOf({ model, tab }: Walk): Worksheet {
  return model.worksheets.get(tab.active)!;
}

/** Presses Execute in the worksheet in front, which should run `script`. */
export async function execute(walk: Walk, script: Script = worksheetOf(walk)): Promise<void> {
  const { model, tab } = walk;
  await tab.press('Execute');
  await expect(tab.summary).toBeVisible();
  const rows = apply(model, script);
  if (rows && rows.length <= ROWS_IN_SIGHT) tab.result = rows;
}

function randomInsert(walk: Walk, kind: 'insert' | 'overwrite', table: string): Statement {
  const { model, random } = walk;
  const width = model.data.tables.get(`${worksheetOf(walk).database}.${table}`)?.columns.length ?? 2;
  const rows = Array.from({ length: random.between(1, 2) }, () =>
    Array.from({ length: width }, () => String(model.serial())),
  );
  return { kind, table, rows };
}

/** Now and then one that must fail, such as an INSERT into a table that has been dropped. */
export function randomStatement(walk: Walk): Statement {
  const { model, random } = walk;
  const table = random.pick(TABLE_NAMES, 2);
  const exists = model.data.tables.has(`${worksheetOf(walk).database}.${table}`);
  if (exists === random.chance(0.05)) return { kind: 'create', table, format: random.pick(FORMATS) };
  const kind = random.pick([
    'insert',
    'insert',
    'overwrite',
    'overwrite',
    'overwrite',
    'select',
    'drop',
  ] as const);
  return kind === 'select' || kind === 'drop' ? { kind, table } : randomInsert(walk, kind, table);
}

export function runStep(walk: Walk, statement: Statement, variable?: string): Step {
  const text = textOf(statement);
  return {
    text: `in ${worksheetOf(walk).title}, execute ${text}${variable ? ` with n = ${variable}` : ''}`,
    async perform() {
      const { tab } = walk;
      await tab.visit('/query');
      await tab.enter(text);
      Object.assign(worksheetOf(walk), { text, statement }, variable && { variable });
      if (variable)
        await tab.page.getByRole('group', { name: 'Variables' }).getByRole('textbox').fill(variable);
      await execute(walk);
    },
  };
}

/** What makes one script do different things: the database in use, and a variable. */
export function surroundings(walk: Walk): Action[] {
  const { model, random } = walk;
  return [
    { weight: 2, plan: () => runStep(walk, { kind: 'use', database: random.pick(DATABASES) }) },
    {
      weight: 2,
      plan() {
        const database = random.pick(DATABASES);
        return {
          text: `in ${worksheetOf(walk).title}, choose the database ${database}`,
          async perform() {
            const { tab } = walk;
            await tab.visit('/query');
            await tab.choose(
              tab.page.locator('section[aria-label=Database]:not([inert] *) button[aria-haspopup=listbox]'),
              database,
            );
            worksheetOf(walk).database = database;
          },
        };
      },
    },
    {
      weight: 2,
      plan() {
        const rows = [[VARIABLE, `${model.serial()}`]];
        // Left as it is, the field holds the worksheet's last value, or is blank.
        const variable = random.chance(0.7) ? `${model.serial()}` : undefined;
        return runStep(walk, { kind: 'insert', table: 'sales', rows }, variable);
      },
    },
  ];
}

export const queries: Feature = (walk) => [{ weight: 8, plan: () => runStep(walk, randomStatement(walk)) }];
