import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import type { Data } from '../model.ts';
import type { Feature } from '../walk.ts';

interface Backup {
  readonly name: string;
  readonly buffer: Buffer;
  readonly data: Data;
  readonly warehouse: string;
}

export const backups: Feature = (walk) => {
  const { model } = walk;
  const made: Backup[] = [];
  return [
    {
      weight: 1,
      plan() {
        const name = `backup${made.length + 1}.zip`;
        return {
          text: `back up, as ${name}`,
          async perform() {
            const { tab } = walk;
            await tab.visit('/settings');
            const [download] = await Promise.all([tab.page.waitForEvent('download'), tab.press('Back Up')]);
            const buffer = await readFile(await download.path());
            made.push({ name, buffer, data: structuredClone(model.data), warehouse: model.warehouse });
          },
        };
      },
    },
    {
      weight: 1,
      plan() {
        const backup = walk.pick(made);
        return (
          backup && {
            text: `restore ${backup.name}`,
            async perform() {
              const { tab } = walk;
              const { name, buffer, data, warehouse } = backup;
              await tab.visit('/settings');
              await tab.page
                .locator('input[accept=".zip"]')
                .setInputFiles({ name, buffer, mimeType: 'application/zip' });
              await tab.submit('Restore');
              await expect(tab.page.getByText(`Restored ${name}`)).toBeVisible();
              model.data = { ...structuredClone(data), restoration: model.serial() };
              model.hasRestoredWorksheets = true;
              model.warehouse = warehouse;
            },
          }
        );
      },
    },
  ];
};
