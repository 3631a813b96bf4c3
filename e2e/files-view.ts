import { readFile } from 'node:fs/promises';
import { expect, type Page } from '@playwright/test';
import type { Workbench } from './workbench.ts';

export const HOME = '/user/maria_dev';

export async function visit({ page }: Workbench, path: string) {
  await page.goto(`./#/files${path}`);
  await expect(page.getByRole('list', { name: 'Path' })).toContainText(path.split('/').at(-1)!);
}

export async function select({ page }: Workbench, ...names: string[]) {
  for (const [index, name] of names.entries()) {
    const row = page.getByRole('row').filter({ has: page.getByRole('link', { name, exact: true }) });
    await row
      .getByRole('gridcell')
      .last()
      .click({ modifiers: index > 0 ? ['ControlOrMeta'] : [] });
  }
}

/** Presses a button, fills in the dialog that it opens, and submits that. */
export async function act(
  workbench: Workbench,
  action: string,
  submit: string,
  fields: Record<string, string> = {},
) {
  await workbench.button(action).click();
  const dialog = workbench.page.getByRole('dialog');
  for (const [name, text] of Object.entries(fields)) await dialog.getByRole('textbox', { name }).fill(text);
  await dialog.getByRole('button', { name: submit, exact: true }).click();
}

export async function choose(workbench: Workbench, name: string, content: string | Uint8Array) {
  await workbench.button('Upload').click();
  const file = { name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) };
  await workbench.page.getByRole('dialog').locator('input[type=file]').first().setInputFiles(file);
}

export async function downloaded(page: Page, start: () => Promise<void>) {
  const [download] = await Promise.all([page.waitForEvent('download'), start()]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

export const contents = (page: Page) => page.getByRole('region', { name: 'File contents' });
