import { expect, type Locator, type Page } from '@playwright/test';

export const SHELL_PROMPT = /\[maria_dev@skep \S+\]\$\s*$/;
const ANY_PROMPT = /(\]\$|>|: )\s*$/;

/** The Terminal view, as a user works it: by the keyboard, reading what is on the screen. */
export class Terminal {
  readonly page: Page;
  readonly screen: Locator;

  constructor(page: Page) {
    this.page = page;
    this.screen = page.locator('.xterm-rows');
  }

  async open(): Promise<void> {
    await this.page.getByRole('link', { name: 'Terminal' }).click();
    await this.waitFor(SHELL_PROMPT);
  }

  async text(): Promise<string> {
    const rows = await this.screen.locator('> div').allTextContents();
    return rows.map((row) => row.replaceAll('\u00a0', ' ')).join('\n');
  }

  async waitFor(pattern: RegExp): Promise<void> {
    await expect.poll(() => this.text(), { timeout: 30_000, intervals: [50] }).toMatch(pattern);
  }

  async paste(text: string): Promise<void> {
    await this.page.getByRole('textbox', { name: 'Terminal input' }).evaluate((input, pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', pasted);
      input.dispatchEvent(new ClipboardEvent('paste', { clipboardData }));
    }, text);
  }

  /** Enters a line on a clean screen, and gives the screen once the next prompt is there. */
  async enter(line: string, prompt = ANY_PROMPT): Promise<string> {
    await this.page.keyboard.press('Control+L');
    await this.waitFor(/^[^\n]*\s*$/);
    await this.paste(`${line}\n`);
    await this.waitFor(new RegExp(`\\n.*${prompt.source}`));
    return this.text();
  }

  async drop(name: string, content: string): Promise<void> {
    const dataTransfer = await this.page.evaluateHandle(
      ([fileName, text]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([text], fileName, { type: 'text/csv' }));
        // A file that a script makes has no entry, and cannot be allowed an effect.
        DataTransferItem.prototype.webkitGetAsEntry = () => ({ isFile: true }) as FileSystemEntry;
        return Object.defineProperty(transfer, 'effectAllowed', { value: 'all' });
      },
      [name, content],
    );
    for (const event of ['dragenter', 'dragover', 'drop'])
      await this.screen.dispatchEvent(event, { dataTransfer });
    await this.waitFor(/Saved to/);
  }
}
