import { setTimeout } from 'node:timers/promises';
import { expect, type Page } from '@playwright/test';
import type { OperationName } from './page/operations.ts';
import { ask, QUOTA, type Site } from './site.ts';

export const FAULTS = ['kill', 'crash', 'reload', 'full disk'] as const;

const RUNNING_UPLOAD = 'running-upload';

/** About the most that an operation writes. */
const MOST_ROOM = 7e6;

export interface Trial {
  readonly operation: OperationName;
  readonly fault: (typeof FAULTS)[number];
  /** From 0 to 1: how far into the operation the fault strikes, or how much room the disk has. */
  readonly moment: number;
}

/** What an operation does when nothing goes wrong. */
interface Reference {
  readonly before: string;
  readonly after: string;
  readonly milliseconds: number;
}

/** Timing decides only where a fault lands. Wherever that is, the same things must hold. */
export class Harness {
  page: Page;
  readonly #site: Site;
  readonly #bystander: Page;
  readonly #references = new Map<OperationName, Reference>();

  private constructor(site: Site, page: Page, bystander: Page) {
    this.#site = site;
    this.page = page;
    this.#bystander = bystander;
  }

  static async open(site: Site) {
    const [page, bystander] = [await site.openTab(), await site.openTab()];
    await ask(page, 'furnish');
    await ask(bystander, 'startUpload', RUNNING_UPLOAD);
    return new Harness(site, page, bystander);
  }

  /** Rejects if a promise is broken. `tamper` runs before the checks, to show that they can fail. */
  async run(trial: Trial, tamper?: (page: Page) => Promise<unknown>) {
    const { before, after, milliseconds } = await this.#reference(trial.operation);
    await ask(this.page, 'prepare', trial.operation);
    const isReportedDone = await this.#strike(trial, trial.moment * milliseconds * 1.5);
    await tamper?.(this.page);

    expect(await ask(this.page, 'problems'), 'fsck is clean').toEqual([]);
    const state = await ask(this.page, 'state');
    expect([before, after].includes(state), 'the state is the one before or the one after').toBe(true);
    if (isReportedDone) expect(state === after, 'what was reported done is there').toBe(true);
    await expect.poll(() => ask(this.#bystander, 'state'), { message: 'the other tab sees it' }).toBe(state);

    if (trial.fault === 'full disk') await this.#checkDeleting();
    else if (state === after && trial.operation !== 'undo') await this.#checkUndo(before);
    return { outcome: state === after ? 'after' : 'before', orphans: await this.#reclaimOrphans() };
  }

  async #reference(operation: OperationName) {
    if (!this.#references.has(operation)) {
      await ask(this.page, 'prepare', operation);
      const before = await ask(this.page, 'state');
      const { failure, milliseconds } = await ask(this.page, 'perform', operation);
      const after = await ask(this.page, 'state');
      expect(failure).toBeUndefined();
      expect(after).not.toBe(before);
      this.#references.set(operation, { before, after, milliseconds });
    }
    return this.#references.get(operation)!;
  }

  /** Gives whether the operation was reported done. Afterwards `page` is a living tab. */
  async #strike({ operation, fault, moment }: Trial, delay: number) {
    const { page } = this;
    if (fault === 'kill') return !(await ask(page, 'perform', operation, fault, delay)).failure;
    if (fault === 'full disk') {
      await ask(page, 'fillDisk', QUOTA, Math.floor(MOST_ROOM * moment ** 4));
      const { failure } = await ask(page, 'perform', operation);
      if (failure) expect(failure).toContain('No space left on device');
      return !failure;
    }
    const isGone = fault === 'reload' ? page.waitForEvent('load') : page.waitForEvent('crash');
    const devTools = fault === 'crash' ? await page.context().newCDPSession(page) : undefined;
    const performing = devTools
      ? ask(page, 'perform', operation)
      : ask(page, 'perform', operation, 'reload', delay);
    const report = performing.then(
      ({ failure }) => !failure,
      () => false,
    );
    // A tab that has crashed does not answer.
    if (devTools) void setTimeout(delay).then(() => devTools.send('Page.crash').catch(() => {}));
    await isGone;
    if (devTools) {
      await page.close();
      this.page = await this.#site.openTab();
    }
    return report;
  }

  async #checkDeleting() {
    await ask(this.page, 'fillDisk', QUOTA, 0);
    await ask(this.page, 'remove', '/spare');
    expect(await ask(this.page, 'state'), 'deleting works on a full disk').not.toContain('/spare');
    await ask(this.page, 'emptyDisk');
  }

  async #checkUndo(before: string) {
    expect(await ask(this.page, 'undoLast'), 'it is in the history').toBe(true);
    expect((await ask(this.page, 'state')) === before, 'undo takes it back').toBe(true);
  }

  async #reclaimOrphans() {
    const staged = await ask(this.page, 'stagedBlocks');
    if (staged.length > 1) await ask(this.page, 'tidy');
    // A statement does not wait for its temporary blocks to be deleted.
    await expect
      .poll(() => ask(this.page, 'stagedBlocks'), { message: 'only a running upload has staged blocks' })
      .toEqual([RUNNING_UPLOAD]);
    return staged.length - 1;
  }
}
