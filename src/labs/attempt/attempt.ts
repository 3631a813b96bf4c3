import { Shelf } from '../../connection/shelf.ts';
import { HiveError } from '../../engine/errors.ts';
import type { ShellConnection } from '../../shell/shell.ts';
import { observeResult } from '../checks/observe.ts';
import { allPassed, checksSources, runChecks, takesQuery, type Verdict } from '../checks/run-checks.ts';
import { editionOf, type Lab, type Step } from '../formats/lab.ts';
import type { Submission } from '../formats/submission.ts';
import { filesIn } from './call-arguments.ts';
import { FixedBytes } from './fixed-bytes.ts';
import { type Entry, Journal, type JournalListener, type LastQuery } from './journal.ts';
import { afterCheck, hasPassed, NOT_BEGUN, PROGRESS_SHELF, type StepProgress } from './progress.ts';
import { type Recorder, recording } from './recording.ts';
import { recordingShell } from './shell-lines.ts';

/** One student's work on a lab, in a workspace that has been set up for it. */
export class Attempt {
  readonly lab: Lab;
  /** What is done through it is handed in. */
  readonly connection: ShellConnection;
  readonly #unrecorded: ShellConnection;
  readonly #journal: Journal;
  readonly #progress: Shelf<StepProgress>;

  constructor(lab: Lab, connection: ShellConnection, listener: JournalListener) {
    const journal = new Journal(connection, listener);
    const fixed = new FixedBytes(lab);
    const recorder: Recorder = {
      journal,
      needsSources: lab.steps.some(checksSources),
      async record(action) {
        await journal.save({ moment: journal.now(), action });
        if (action.kind !== 'call' || action.method === 'files.write') return;
        for (const { name, bytes } of filesIn(action.args))
          if (fixed.areFixed(bytes)) listener.onFixedEdit?.(name);
      },
      onExport: (bytes) => fixed.addExport(bytes),
      onEdit(path, before, after) {
        if (fixed.areFixed(after, before)) listener.onFixedEdit?.(path);
      },
      afterWork: () => this.#checkFleetingSteps().catch((error) => listener.onGap(error)),
    };
    this.lab = lab;
    this.#unrecorded = connection;
    this.#journal = journal;
    this.#progress = new Shelf(connection, PROGRESS_SHELF);
    this.connection = {
      ...recording(connection, recorder),
      adaptShell: (options) => recordingShell(connection, recorder, options),
    };
  }

  async check(step: Step): Promise<Verdict[]> {
    const { verdicts, entries } = await this.#judge(step);
    await this.#keep(step, allPassed(verdicts), entries);
    return verdicts;
  }

  async showHint({ id }: Step): Promise<void> {
    await this.#progress.update(id, (before = NOT_BEGUN) => ({
      ...before,
      hintsShown: before.hintsShown + 1,
    }));
  }

  async handIn(student: string): Promise<Submission> {
    const checks = (await this.#progress.list()).flatMap(({ value }) =>
      [...(value.earlier ?? []), value.entries].flat(),
    );
    const answeringLines = new Set(checks.map(({ action }) => action.kind === 'answer' && action.line));
    const work = (await this.#journal.entries()).filter(
      ({ action }) => action.kind !== 'shell' || !action.isInert || answeringLines.has(action.id),
    );
    const entries = [...work, ...checks].sort((a, b) => (a.moment < b.moment ? -1 : 1));
    return {
      lab: this.lab.id,
      edition: editionOf(this.lab),
      student,
      actions: entries.map(({ action }) => action),
    };
  }

  async #judge(step: Step): Promise<{ verdicts: Verdict[]; entries: Entry[] }> {
    const connection = this.#unrecorded;
    const query = takesQuery(step) ? this.#journal.lastQuery : undefined;
    const requireQuery = (): LastQuery => {
      if (query) return query;
      throw new HiveError('Run your query first, then press Check.');
    };
    const verdicts = await runChecks(step, {
      connection,
      answer: async () => observeResult(connection, requireQuery().result),
      sources: async () => requireQuery().sources,
    });
    const entries: Entry[] = [{ moment: this.#journal.now(), action: { kind: 'check', step: step.id } }];
    if (query) {
      const { moment, session, text, line } = query;
      entries.push({ moment, action: { kind: 'answer', step: step.id, session, text, line } });
    }
    return { verdicts, entries };
  }

  async #keep(step: Step, passed: boolean, entries: Entry[]): Promise<void> {
    const isReplayable =
      passed && (await this.#journal.entries()).every(({ action }) => action.kind !== 'gap');
    await this.#progress.update(step.id, (before = NOT_BEGUN) =>
      afterCheck(step, before, { passed, entries, isReplayable }),
    );
  }

  /** A step that a later one spoils passes as soon as it is right, in case Check is pressed too late. */
  async #checkFleetingSteps(): Promise<void> {
    for (const step of this.lab.steps.filter(({ isFleeting }) => isFleeting)) {
      if (hasPassed(step, (await this.#progress.get(step.id))?.value)) continue;
      const { verdicts, entries } = await this.#judge(step);
      if (allPassed(verdicts)) await this.#keep(step, true, entries);
    }
  }
}
