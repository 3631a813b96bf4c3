import type { LocalConnection } from '../../connection/connection.ts';
import { Shelf } from '../../connection/shelf.ts';
import { HiveError } from '../../engine/errors.ts';
import { observeResult } from '../checks/observe.ts';
import { allPassed, runChecks, takesQuery, type Verdict } from '../checks/run-checks.ts';
import { editionOf, type Lab, type Observation, type Step } from '../formats/lab.ts';
import type { Submission } from '../formats/submission.ts';
import { type Entry, Journal, type JournalListener } from './journal.ts';

export const PROGRESS_SHELF = 'lab-progress';

/** Kept by step id. */
export interface StepProgress {
  readonly hintsShown: number;
  readonly passed: boolean;
  /** The check that will be handed in, with its query: the last that passed or, if none has, the last. */
  readonly entries: readonly Entry[];
}

export const NOT_BEGUN: StepProgress = { hintsShown: 0, passed: false, entries: [] };

/** One student's work on a lab, in a workspace that has been set up for it. */
export class Attempt {
  readonly lab: Lab;
  /** What is done through it is handed in. */
  readonly connection: LocalConnection;
  readonly #unrecorded: LocalConnection;
  readonly #journal: Journal;
  readonly #progress: Shelf<StepProgress>;

  constructor(lab: Lab, connection: LocalConnection, listener: JournalListener) {
    this.lab = lab;
    this.#unrecorded = connection;
    this.#journal = new Journal(connection, listener);
    this.connection = this.#journal.connection;
    this.#progress = new Shelf(connection, PROGRESS_SHELF);
  }

  async check(step: Step): Promise<Verdict[]> {
    const connection = this.#unrecorded;
    const query = takesQuery(step) ? this.#journal.lastQuery : undefined;
    const answer = async (): Promise<Observation> => {
      if (!query) throw new HiveError('Run your query first, then press Check.');
      return observeResult(connection, query.result);
    };
    const verdicts = await runChecks(step, { connection, answer });
    const passed = allPassed(verdicts);
    const entries: Entry[] = [{ moment: this.#journal.now(), action: { kind: 'check', step: step.id } }];
    if (query) {
      const { moment, session, text } = query;
      entries.push({ moment, action: { kind: 'answer', step: step.id, session, text } });
    }
    await this.#progress.update(step.id, (before = NOT_BEGUN) =>
      before.passed && !passed ? before : { ...before, passed, entries },
    );
    return verdicts;
  }

  async showHint({ id }: Step): Promise<void> {
    await this.#progress.update(id, (before = NOT_BEGUN) => ({
      ...before,
      hintsShown: before.hintsShown + 1,
    }));
  }

  async handIn(student: string): Promise<Submission> {
    const checks = (await this.#progress.list()).flatMap(({ value }) => value.entries);
    const entries = [...(await this.#journal.entries()), ...checks].sort((a, b) =>
      a.moment < b.moment ? -1 : 1,
    );
    return {
      lab: this.lab.id,
      edition: editionOf(this.lab),
      student,
      actions: entries.map(({ action }) => action),
    };
  }
}
