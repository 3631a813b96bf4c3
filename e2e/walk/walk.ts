import { setTimeout } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { type BrowserContext, expect } from '@playwright/test';
import { Random } from '../../src/samples/random.ts';
import { CHECKS } from './checks.ts';
import { DATABASES, Model } from './model.ts';
import { installProbe, readStepIds } from './probe.ts';
import { Tab } from './tab.ts';

/** How long the tabs may take to agree with the model. */
const PATIENCE_MILLISECONDS = 20_000;

export interface Step {
  /** What the user does, in words to follow by hand. */
  readonly text: string;
  /** It moves through the history, rather than adding to it. */
  readonly isReversal?: boolean;
  /** Works the interface, and changes the model to match. */
  readonly perform: () => Promise<unknown>;
}

export interface Action {
  /** How often it is chosen. An urgent action comes before all others whenever it is possible. */
  readonly weight: number | 'urgent';
  /** Chooses a step from the model and the seed alone, or nothing if none is possible now. */
  readonly plan: () => Step | undefined;
}

/** The actions of one feature. What only they need to remember, such as the backups made, stays in their closure. */
export type Feature = (walk: Walk) => Action[];

export class Walk {
  readonly model = new Model();
  readonly random: Random;
  /** The one in use is first. */
  readonly tabs: Tab[] = [];
  readonly #context: BrowserContext;
  readonly #url: string;
  readonly #errors: Error[] = [];
  readonly #log: string[] = [];
  #stepIds: string[] = [];

  constructor(context: BrowserContext, url: string, seed: number) {
    this.#context = context;
    this.#url = url;
    this.random = new Random(seed);
  }

  get tab(): Tab {
    return this.tabs[0]!;
  }

  pick<T>(choices: Iterable<T>): T | undefined {
    return this.random.pick([...choices]);
  }

  /** A failure lists the steps that led to it. */
  async run(features: readonly Feature[], length: number): Promise<void> {
    const actions = features.flatMap((feature) => feature(this));
    const lots = actions.flatMap((action) =>
      Array<Action>(action.weight === 'urgent' ? 0 : action.weight).fill(action),
    );
    const urgent = actions.filter(({ weight }) => weight === 'urgent');
    try {
      await this.#setUp();
      for (let taken = 0; taken < length; ) {
        const step = urgent.map(({ plan }) => plan()).find(Boolean) ?? this.random.pick(lots).plan();
        if (step) await this.#take(step, ++taken);
      }
    } catch (error) {
      if (error instanceof Error) error.message += `\n\nThe steps:\n${this.#log.join('\n')}`;
      throw error;
    }
  }

  async openTab(name: string): Promise<Tab> {
    const tab = new Tab(await this.#context.newPage());
    tab.name = name;
    tab.page.on('pageerror', (error) => this.#errors.push(error));
    await tab.page.goto(`${this.#url}#/query`);
    this.tabs.unshift(tab);
    await tab.editor.waitFor();
    const known = (await tab.shownWorksheets()).find(({ id }) => this.model.worksheets.has(id));
    if (known) await tab.showWorksheet(known.id);
    await this.noteWorksheet();
    return tab;
  }

  async goTo(tab: Tab): Promise<void> {
    if (tab === this.tab) return;
    this.tabs.reverse();
    await tab.page.bringToFront();
  }

  /** After Skep has chosen which worksheet is in front. One that is new to the model must hold `content`. */
  async noteWorksheet(content = { text: '', database: 'default', variable: '' }): Promise<void> {
    const { id, title } = await this.tab.noteActive();
    if (!this.model.worksheets.has(id)) this.model.worksheets.set(id, { ...content, title });
  }

  async #setUp(): Promise<void> {
    await installProbe(this.#context);
    const tab = await this.openTab('A');
    const text = DATABASES.map((database, at) => {
      this.model.newTable(`${database}.sales`, ['a', 'b'], [[`${at}`, '0']]);
      return `create database if not exists ${database};\ncreate table ${database}.sales as select ${at} a, 0 b;`;
    }).join('\n');
    await tab.execute(text);
    this.model.worksheets.get(tab.active)!.text = text;
    await this.#compare();
    this.#stepIds = await readStepIds(tab.page);
  }

  async #take({ text, isReversal, perform }: Step, number: number): Promise<void> {
    const { model } = this;
    const [before, warehouse] = [structuredClone(model.data), model.warehouse];
    this.#log.push(`${String(number).padStart(4)}. ${this.tab.name}: ${text}`);
    for (const tab of this.tabs) tab.result = undefined;
    await perform();
    await this.#compare();
    for (const words of await this.tab.dismissToasts()) this.#log.push(`         Skep: ${words}`);
    expect(this.#errors).toEqual([]);

    const known = this.#stepIds;
    this.#stepIds = await readStepIds(this.tab.page);
    const steps = this.#stepIds.filter((id) => !known.includes(id)).length;
    if (isReversal) return;
    if (steps === 0) return expect(model.data, 'a change must be a step in History').toEqual(before);
    const after = structuredClone(model.data);
    model.done.push({ before, after, steps, warehouse: { before: warehouse, after: model.warehouse } });
    model.undone = [];
  }

  /** Waits until every check of every tab holds at once. */
  async #compare(): Promise<void> {
    const deadline = Date.now() + PATIENCE_MILLISECONDS;
    for (let pause = 20; ; pause *= 1.5) {
      const seen: Record<string, unknown> = {};
      const expected: Record<string, unknown> = {};
      const checks = this.tabs.flatMap((tab) =>
        Object.entries(CHECKS).map(async ([name, check]) => {
          // A read may meet a change that is under way.
          const pair = await check(tab, this.model).catch((error: Error) => ({
            seen: error.message,
            expected: 'no error',
          }));
          if (!pair || isDeepStrictEqual(pair.seen, pair.expected)) return;
          seen[`${name} in tab ${tab.name}`] = pair.seen;
          expected[`${name} in tab ${tab.name}`] = pair.expected;
        }),
      );
      await Promise.all(checks);
      if (Object.keys(seen).length === 0) return;
      if (Date.now() > deadline) expect(seen, 'Skep differs from the model').toEqual(expected);
      await setTimeout(Math.min(pause, 1000));
    }
  }
}
