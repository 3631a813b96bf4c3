import { test as base, expect, type Locator, type Page } from '@playwright/test';

/** The workbench as a handout speaks of it: by the labels on the screen. */
export class Workbench {
  readonly page: Page;
  readonly editor: Locator;
  readonly output: Locator;
  readonly grid: Locator;
  readonly summary: Locator;
  readonly tables: Locator;

  constructor(page: Page) {
    this.page = page;
    this.editor = page.locator('.monaco-editor .view-lines');
    this.output = page.getByRole('tabpanel', { name: /^(RESULTS|LOG)$/ });
    this.grid = page.getByRole('grid', { name: 'Results' });
    this.summary = page.getByRole('status', { name: 'Summary' });
    this.tables = page.getByRole('treegrid', { name: 'Tables' });
  }

  button(name: string): Locator {
    return this.page.getByRole('button', { name, exact: true });
  }

  /** Through the 3x3 menu. */
  async openView(name: string): Promise<void> {
    await this.button('Views').click();
    await this.page.getByRole('menuitem', { name }).click();
  }

  /** One of Hive View's tabs, such as JOBS. */
  async openTab(name: string): Promise<void> {
    await this.page.getByRole('link', { name, exact: true }).click();
  }

  /** Pastes over the worksheet's text. */
  async enter(text: string): Promise<void> {
    // While a pane is still changing its size, a click can miss the text.
    await expect(async () => {
      await this.editor.click();
      expect(await this.page.evaluate(() => document.activeElement?.closest('.monaco-editor') !== null)).toBe(
        true,
      );
    }).toPass({ timeout: 15_000 });
    await this.page.keyboard.press('ControlOrMeta+A');
    // A plain-http page has no clipboard API, so the text comes as the event that a paste makes.
    await this.page.evaluate((pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', pasted);
      document.activeElement!.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
    }, text);
  }

  /** Runs the script to its end, whatever that is. */
  async attempt(script: string): Promise<void> {
    await this.enter(script);
    await this.button('Execute').click();
    await expect(this.summary).toBeVisible({ timeout: 30_000 });
  }

  /** Runs a script that must succeed. */
  async execute(script: string): Promise<void> {
    await this.attempt(script);
    expect(await this.output.getByRole('alert').allTextContents()).toEqual([]);
  }

  /** The rows that the grid has drawn: those in sight and a few more. */
  rows(grid = 'Results'): Promise<string[][]> {
    return this.page
      .getByRole('grid', { name: grid })
      .getByRole('row')
      .evaluateAll((rows) =>
        rows
          .slice(1)
          .map((row) => [...row.querySelectorAll('[role=gridcell]')].map((cell) => cell.textContent)),
      );
  }

  async expectFirstRows(expected: (string | number)[][]): Promise<void> {
    await expect
      .poll(async () => (await this.rows()).slice(0, expected.length))
      .toEqual(expected.map((row) => row.map(String)));
  }

  /** Into the folder that Files View shows. */
  async upload(name: string, content: string): Promise<void> {
    await this.button('Upload').click();
    const choosing = this.page.waitForEvent('filechooser');
    await this.button('Browse').click();
    await (await choosing).setFiles({ name, mimeType: 'text/csv', buffer: Buffer.from(content) });
    await expect(this.file(name)).toBeVisible();
  }

  /** Drags a file from the computer onto the middle of the page. */
  async drop(path: string): Promise<void> {
    const devTools = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: [path], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
      await devTools.send('Input.dispatchDragEvent', { type, x: 640, y: 300, data });
  }

  file(name: string): Locator {
    return this.page.getByRole('grid').getByRole('link', { name, exact: true });
  }
}

/** Each test starts on the first screen of an empty workspace, and fails if the page throws or breaks its policy. */
export const test = base.extend<{ workbench: Workbench }>({
  workbench: async ({ page }, run) => {
    const errors: Error[] = [];
    page.on('pageerror', (error) => errors.push(error));
    await page.addInitScript(() =>
      addEventListener('securitypolicyviolation', ({ violatedDirective, blockedURI }) => {
        throw new Error(`${violatedDirective} forbids ${blockedURI}`);
      }),
    );
    await page.goto('./');
    await run(new Workbench(page));
    expect(errors).toEqual([]);
  },
});
