import { expect } from '@playwright/test';
import type { Script } from '../model.ts';
import { VARIABLE } from '../statements.ts';
import type { Feature, Step } from '../walk.ts';
import { execute, randomStatement, runStep, surroundings, worksheetOf } from './queries.ts';

/** A script that is opened again, from JOBS or SAVED QUERIES, runs where and as it was written. */
export const jobs: Feature = (walk) => {
  const { model } = walk;
  /** By words that only its row in JOBS has. */
  const ran = new Map<string, Script>();
  const saved = new Map<string, Script>();

  function keepingJob(step: Step): Step {
    return {
      ...step,
      async perform() {
        const textBefore = worksheetOf(walk).text;
        await step.perform();
        const script = worksheetOf(walk);
        const { statement, text, variable } = script;
        // An INSERT that has just been written has new values, so its text finds its job.
        const isNewInsert = text !== textBefore && statement && 'rows' in statement;
        if (isNewInsert && (variable || !text.includes(VARIABLE))) ran.set(text, { ...script });
      },
    };
  }

  async function runReopened(script: Script): Promise<void> {
    const { tab } = walk;
    await expect.poll(() => tab.shownText()).toBe(script.text);
    await walk.noteWorksheet({ ...script });
    await execute(walk, script.statement?.kind === 'use' ? worksheetOf(walk) : script);
  }

  return [
    ...surroundings(walk).map(({ weight, plan }) => ({ weight, plan: () => keepingJob(plan()!) })),
    { weight: 2, plan: () => keepingJob(runStep(walk, randomStatement(walk))) },
    {
      weight: 3,
      plan() {
        const script = walk.pick([...ran.values()].slice(-5));
        return (
          script && {
            text: `open the job ${script.text} of ${script.database} from JOBS, and execute it`,
            async perform() {
              const { tab } = walk;
              await tab.visit('/jobs');
              await tab.page.getByRole('searchbox', { name: 'Search jobs' }).fill(script.text);
              // The oldest: later ones may have run the same text elsewhere.
              await tab.page.locator('[aria-label=Jobs] [role=row]', { hasText: script.text }).last().click();
              await tab.submit('Open in worksheet');
              await runReopened(script);
            },
          }
        );
      },
    },
    {
      weight: 1,
      plan() {
        const worksheet = worksheetOf(walk);
        if (!worksheet.statement) return undefined;
        const name = `query ${model.serial()}.`;
        return {
          text: `save ${worksheet.title} as “${name}”`,
          async perform() {
            const { tab } = walk;
            await tab.visit('/query');
            await tab.press('Save As');
            await tab.dialog.getByRole('textbox', { name: 'Name' }).fill(name);
            await tab.submit('Save');
            worksheet.title = name;
            saved.set(name, { ...worksheet });
          },
        };
      },
    },
    {
      weight: 2,
      plan() {
        const name = walk.pick(saved.keys());
        if (!name) return undefined;
        return {
          text: `open the saved query “${name}”, and execute it`,
          async perform() {
            const { tab } = walk;
            await tab.visit('/saved');
            await tab.page.getByRole('searchbox', { name: 'Search saved queries' }).fill(name);
            await tab.page.getByRole('rowheader', { name, exact: true }).click();
            await runReopened(saved.get(name)!);
          },
        };
      },
    },
  ];
};
