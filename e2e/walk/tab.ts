import { expect, type Locator } from '@playwright/test';
import { Workbench } from '../workbench.ts';
import { type Draft, nameOf, parentOf } from './model.ts';

const WORKSHEET_TABS = '[role=tablist][aria-label=Worksheets] [role=tab]';

/** A tab of the browser: how to work it, and the part of the model that is its own. */
export class Tab extends Workbench {
  name = '';
  /** The ids of the worksheets that it must show. */
  readonly worksheets = new Set<string>();
  active = '';
  /** The rows that RESULTS must show, right after a query. */
  result?: string[];
  draft?: Draft;

  /** The part of the address after `#`. */
  get route(): string {
    return new URL(this.page.url()).hash.slice(1);
  }

  get dialog(): Locator {
    return this.page.locator('[role=dialog]');
  }

  get toasts(): Locator {
    return this.page.locator('[role=alertdialog]:has(> button[aria-label=Dismiss])');
  }

  /** The path that Files View shows. */
  get path(): string | undefined {
    return /^\/files(.*)/.exec(this.route)?.[1];
  }

  /** As typing in the address bar does. */
  async visit(route: string): Promise<void> {
    await this.page.evaluate(async (hash) => {
      if (location.hash === hash) return;
      location.hash = hash;
      await new Promise((resolve) => addEventListener('hashchange', resolve, { once: true }));
      await new Promise(requestAnimationFrame);
    }, `#${route}`);
  }

  async press(name: string): Promise<void> {
    // A search by role costs several times as much.
    const named = `button:is(:text-is("${name}"), :has(> :text-is("${name}")), [aria-label="${name}"])`;
    await this.page.locator(`${named}:not([inert] *)`).click();
  }

  /** Presses a button of the dialog, and waits for that to close. Where there are two, give the title. */
  async submit(name: string, title?: string): Promise<void> {
    const dialog = title ? this.page.getByRole('dialog', { name: title }) : this.dialog;
    const button = await dialog.getByRole('button', { name, exact: true }).elementHandle();
    await button!.click();
    await button!.waitForElementState('hidden');
    await button!.dispose();
  }

  async choose(select: Locator, option: string): Promise<void> {
    await select.click();
    await this.page.getByRole('option', { name: option, exact: true }).click();
  }

  async selectFile(path: string): Promise<void> {
    await this.visit(`/files${parentOf(path)}`);
    const row = this.page.locator('[role=row]', {
      has: this.page.locator(`a:has(:text-is("${nameOf(path)}"))`),
    });
    await row.locator('[role=gridcell]').last().click();
  }

  /** Types at the end of the editor in sight. */
  async append(text: string, delay = 0): Promise<void> {
    await this.page.locator('.view-lines:not([inert] *)').click();
    await this.page.keyboard.press('ControlOrMeta+End');
    await this.page.keyboard.type(text, { delay });
  }

  worksheetTab(id: string): Locator {
    return this.page.locator(`${WORKSHEET_TABS}[data-key="${id}"]`);
  }

  async showWorksheet(id: string): Promise<void> {
    // Its middle may be the button that closes it.
    await this.worksheetTab(id).click({ position: { x: 8, y: 8 } });
    this.active = id;
  }

  shownWorksheets(): Promise<{ id: string; title: string; isActive: boolean }[]> {
    return this.page.locator(WORKSHEET_TABS).evaluateAll((tabs) =>
      tabs.map((tab) => ({
        id: tab.dataset.key!,
        title: tab.textContent,
        isActive: tab.ariaSelected === 'true',
      })),
    );
  }

  /** Takes the worksheet in front as the one that the user now works in. */
  async noteActive(): Promise<{ id: string; title: string }> {
    await expect(this.page.locator(WORKSHEET_TABS).first()).toBeVisible();
    const shown = (await this.shownWorksheets()).find(({ isActive }) => isActive)!;
    this.active = shown.id;
    this.worksheets.add(shown.id);
    return shown;
  }

  /** The text of the editor, or else of the file, in sight. */
  shownText(): Promise<string | undefined> {
    return this.page.evaluate(() => {
      const inSight = (selector: string) => document.querySelector(`${selector}:not([inert] *)`);
      const editor = inSight('.monaco-editor .view-lines');
      if (!editor) return inSight('[aria-label="File contents"]')?.textContent;
      return [...editor.querySelectorAll<HTMLElement>('.view-line')]
        .sort((a, b) => a.offsetTop - b.offsetTop)
        .map((line) => line.textContent.replaceAll('\u00a0', ' '))
        .join('\n');
    });
  }

  /** Waits until the page would let the user leave without a warning. */
  async waitUntilSaved(): Promise<void> {
    await this.page.waitForFunction(() => dispatchEvent(new Event('beforeunload', { cancelable: true })));
  }

  /** Toasts would pile up over the buttons at the walk's pace. Gives their words. */
  dismissToasts(): Promise<string[]> {
    return this.toasts.evaluateAll((toasts: HTMLElement[]) =>
      toasts.map((toast) => {
        const words = toast.innerText.replaceAll(/\s+/g, ' ');
        toast.querySelector<HTMLElement>('[aria-label=Dismiss]')!.click();
        return words;
      }),
    );
  }
}
