import { readFile } from 'node:fs/promises';
import { expect, type Locator, type Page } from '@playwright/test';
import type { Cell, Notebook } from '../src/notebook/notebook.ts';
import { parseNotebook } from '../src/notebook/parse.ts';
import { printNotebook } from '../src/notebook/print.ts';

/** A text that starts with `#` is a text cell. */
export function cellsOf(...texts: (string | Cell)[]): Cell[] {
  return texts.map((text) =>
    typeof text === 'string' ? { kind: text.startsWith('#') ? 'text' : 'query', text } : text,
  );
}

/** The NOTEBOOKS tab, by the labels on the screen. */
export class NotebookPage {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  /** From 1, as on the screen. */
  cell(number: number): Locator {
    return this.page.getByRole('group', { name: `Cell ${number}`, exact: true });
  }

  /** Selects a cell as a whole, so that keys act on it. */
  async select(number: number): Promise<void> {
    await this.cell(number).click({ position: { x: 4, y: 14 } });
    await expect(this.cell(number)).toBeFocused();
  }

  async expectRows(number: number, rows: (string | number)[][]): Promise<void> {
    await this.cell(number).scrollIntoViewIfNeeded();
    await expect(this.cell(number).getByRole('gridcell')).toHaveText(rows.flat().map(String));
  }

  async choose(item: string): Promise<void> {
    await this.page.getByRole('button', { name: 'Notebook actions' }).click();
    await this.page.getByRole('menuitem', { name: item }).click();
  }

  async openFile(name: string, text: string): Promise<void> {
    await this.page.getByRole('link', { name: 'NOTEBOOKS', exact: true }).click();
    const choosing = this.page.waitForEvent('filechooser');
    await this.choose('Open a notebook');
    await (await choosing).setFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
  }

  async open(cells: Cell[], rest: Partial<Notebook> = {}): Promise<void> {
    const notebook = { title: 'Bees', database: 'default', variables: [], cells, ...rest };
    await this.openFile('bees.hql', printNotebook(notebook));
    await expect(this.page.getByRole('tab', { name: notebook.title, selected: true })).toBeVisible();
  }

  /** Waits for the last cell that is to run, and for the run to end. */
  async runAll(last: number): Promise<void> {
    const button = this.page.getByRole('button', { name: 'Run All' });
    await button.click();
    await this.cell(last).scrollIntoViewIfNeeded();
    await expect(
      this.cell(last)
        .getByText(/ rows? · |^Done$|^FAILED/)
        .first(),
    ).toBeVisible({ timeout: 60_000 });
    await expect(button).toBeEnabled();
  }

  /** What the action saves. */
  async saved(action: () => Promise<void>): Promise<string> {
    const downloading = this.page.waitForEvent('download');
    await action();
    return readFile(await (await downloading).path(), 'utf8');
  }

  async download(): Promise<Notebook> {
    return parseNotebook(await this.saved(() => this.choose('Download as .hql')));
  }

  async texts(): Promise<string[]> {
    return (await this.download()).cells.map(({ text }) => text);
  }
}
