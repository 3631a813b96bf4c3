import { expect, type Locator, type Page } from '@playwright/test';

export function shareDialog(page: Page): Locator {
  return page.getByRole('dialog', { name: /^Share / });
}

/** The text of one of the open Share dialog's boxes, once it has been made. */
export async function sharedText(page: Page, label: 'Link' | 'Embed in a page'): Promise<string> {
  const box = shareDialog(page).getByRole('textbox', { name: label, exact: true });
  await expect(box).toHaveValue(/#\/shared\//, { timeout: 30_000 });
  return box.inputValue();
}

/** Shares the worksheet or notebook in sight. */
export async function share(page: Page): Promise<{ link: string; frame: string }> {
  await page.getByRole('button', { name: 'Share', exact: true }).filter({ visible: true }).click();
  const made = { link: await sharedText(page, 'Link'), frame: await sharedText(page, 'Embed in a page') };
  await shareDialog(page).getByRole('button', { name: 'Done' }).click();
  return made;
}

export function shareBar(page: Page): Locator {
  return page.getByRole('region', { name: 'Shared workspace' });
}
