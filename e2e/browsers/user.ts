import assert from 'node:assert/strict';
import { expect } from '@playwright/test';
import type { Browser } from './browser.ts';

const CONTROLS = 'button, a, [role=tab], [role=menuitem], [role=option]';

/** Also tries again when the page is replaced under the check, as it is on entering a lab. */
function eventually(check: () => Promise<void>): Promise<void> {
  return expect(check).toPass({ timeout: 90_000, intervals: [100] });
}

/** In the page: where a pointer reaches the control with this label. Nothing while it is covered or moving. */
async function pointOf(selector: string, label: string | null) {
  for (const element of document.querySelectorAll<HTMLElement>(selector)) {
    const labels = [element.ariaLabel, element.textContent.trim()];
    if ((label !== null && !labels.includes(label)) || element.matches(':disabled, [inert] *')) continue;
    element.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    const { left, top, width, height } = element.getBoundingClientRect();
    await new Promise((resolve) => setTimeout(resolve, 50));
    const now = element.getBoundingClientRect();
    const [x, y] = [Math.round(left + width / 2), Math.round(top + Math.min(height / 2, 20))];
    if (now.left === left && now.top === top && element.contains(document.elementFromPoint(x, y)))
      return { x, y };
  }
  return null;
}

/** Works the workbench by its labels with a real pointer, in any browser. */
export class User {
  readonly browser: Browser;

  constructor(browser: Browser) {
    this.browser = browser;
  }

  inPage<Args extends unknown[], T>(work: (...args: Args) => T, ...args: Args): Promise<Awaited<T>> {
    return this.browser.evaluate(`(${String(work)})(...${JSON.stringify(args)})`);
  }

  async press(label: string | null, selector = CONTROLS): Promise<void> {
    let point = { x: 0, y: 0 };
    await eventually(async () => {
      point =
        (await this.inPage(pointOf, selector, label)) ?? assert.fail(`${label ?? selector} is out of reach`);
    });
    await this.browser.press(point.x, point.y);
  }

  /** On a phone, panes that stand side by side on a desktop take turns. */
  async showPane(title: string): Promise<void> {
    if (await this.inPage(() => innerWidth < 600)) await this.press(title);
  }

  texts(selector: string): Promise<string[]> {
    return this.inPage(
      (all) =>
        Array.from(document.querySelectorAll(all), (each) => each.textContent.replaceAll('\u00a0', ' ')),
      selector,
    );
  }

  see(selector: string, text: string): Promise<void> {
    return eventually(async () => expect((await this.texts(selector)).join('|'), selector).toContain(text));
  }

  count(selector: string, expected: number): Promise<void> {
    return eventually(async () => expect(await this.texts(selector), selector).toHaveLength(expected));
  }

  async openView(name: string): Promise<void> {
    await this.press('Views', 'button');
    await this.press(name, '[role=menuitem]');
  }

  async upload(path: string): Promise<void> {
    await this.press('Upload');
    await this.see('[role=dialog]', 'Browse');
    await this.browser.chooseFile(':is([role=dialog] *)[type=file]', path);
    await this.see('[role=grid] a', path.split('/').at(-1)!);
    await this.count('[role=dialog]', 0);
  }

  /** Pastes the script into a new worksheet, runs it, and waits for the first cells of its result. */
  async execute(script: string, firstCells: readonly (string | number)[]): Promise<void> {
    await this.count('.monaco-editor .view-lines', 1);
    await this.press('NEW JOB');
    await this.count('[aria-label=Results] [role=gridcell]', 0);
    await this.press(null, '.monaco-editor .view-lines');
    await this.inPage((text) => {
      const event = new ClipboardEvent('paste', { clipboardData: new DataTransfer(), bubbles: true });
      event.clipboardData!.setData('text/plain', text);
      document.activeElement!.dispatchEvent(event);
    }, script);
    await this.press('Execute');
    await this.see(
      '[aria-label=Results] [role=gridcell], [role=tabpanel] [role=alert]',
      firstCells.join('|'),
    );
  }
}
