import { expect } from '@playwright/test';
import { share, shareBar } from '../../sharing.ts';
import { Workbench } from '../../workbench.ts';
import { linesOf } from '../model.ts';
import { textOf } from '../statements.ts';
import type { Feature } from '../walk.ts';
import { TABLE_NAMES, worksheetOf } from './queries.ts';

interface Link {
  readonly address: string;
  readonly table: string;
  /** As they were when it was made. */
  readonly rows: readonly string[];
}

/** A link holds a table as it was, and what its reader does reaches no tab of the walk. */
export const sharing: Feature = (walk) => {
  const { model, random } = walk;
  const links: Link[] = [];
  return [
    {
      weight: 1,
      plan() {
        const worksheet = worksheetOf(walk);
        const statement = { kind: 'select', table: random.pick(TABLE_NAMES, 2) } as const;
        const table = model.data.tables.get(`${worksheet.database}.${statement.table}`);
        const text = textOf(statement);
        return (
          table && {
            text: `in ${worksheet.title}, share ${text} as link ${links.length + 1}`,
            async perform() {
              const { tab } = walk;
              await tab.visit('/query');
              await tab.enter(text);
              Object.assign(worksheet, { text, statement });
              links.push({
                address: (await share(tab.page)).link,
                table: statement.table,
                rows: linesOf(table),
              });
            },
          }
        );
      },
    },
    {
      weight: 1,
      plan() {
        const link = walk.pick(links);
        return (
          link && {
            text: `in a new tab, open link ${links.indexOf(link) + 1}, execute it, drop its table and start over`,
            async perform() {
              const page = await walk.tab.page.context().newPage();
              const reader = new Workbench(page);
              await page.goto(link.address);
              await shareBar(page).waitFor({ timeout: 45_000 });
              await reader.button('Execute').click();
              await expect(reader.summary).toContainText(new RegExp(`^${link.rows.length} rows?`));
              for (const row of await reader.rows()) expect(link.rows).toContain(row.join(' '));
              await reader.execute(`drop table ${link.table}`);
              await expect(reader.output).toContainText('Done');
              await shareBar(page).getByRole('button', { name: 'Start Over' }).click();
              await page.getByRole('dialog').getByRole('button', { name: 'Start Over' }).click();
              await expect(reader.editor).toContainText('select *', { timeout: 45_000 });
              await page.close();
              await walk.tab.page.bringToFront();
            },
          }
        );
      },
    },
  ];
};
