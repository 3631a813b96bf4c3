import type { LocalConnection } from '../../connection/connection.ts';
import type { ImportRequest } from '../../connection/imports.ts';
import { HiveError } from '../../engine/errors.ts';
import { unpackArguments } from '../attempt/call-arguments.ts';
import { latestChange, methodOf } from '../attempt/journal.ts';
import type { AnswerKey } from '../build.ts';
import { observeQuery, succeeded } from '../checks/observe.ts';
import { allPassed, runChecks, type Verdict } from '../checks/run-checks.ts';
import { checkedSteps, type Lab, type Observation } from '../formats/lab.ts';
import type { Action } from '../formats/submission.ts';
import { openSandbox } from '../sandbox.ts';
import { setUp } from '../set-up.ts';

const KEPT_FAILURES = 5;

export interface StepResult {
  readonly step: string;
  /** `not-general`: right on the lab's data only. */
  readonly status: 'right' | 'wrong' | 'not-general';
  /** Both are from the lab's own data: feedback must not give the hidden data away. */
  readonly verdicts: readonly Verdict[];
  readonly failures: readonly string[];
}

/** A student's actions, done again in a fresh workspace. */
class Replay {
  readonly #lab: Lab;
  readonly #connection: LocalConnection;
  /** This workspace's steps of history, by the names that they had in the student's. */
  readonly #changes = new Map<string, string>();
  readonly #answers = new Map<string, Promise<Observation>>();
  /** What has gone wrong since the last check. */
  readonly failures: string[] = [];

  constructor(lab: Lab, connection: LocalConnection) {
    this.#lab = lab;
    this.#connection = connection;
  }

  static async start(lab: Lab, statementSeconds: number): Promise<Replay> {
    const connection = await openSandbox(statementSeconds);
    await setUp(connection, lab);
    return new Replay(lab, connection);
  }

  async perform(action: Exclude<Action, { kind: 'check' }>): Promise<void> {
    try {
      const change = await this.#perform(action);
      if (change && 'change' in action && action.change) this.#changes.set(action.change, change);
    } catch (error) {
      const what = action.kind === 'statement' ? action.text.slice(0, 80) : action.kind;
      const why =
        error instanceof HiveError ? error.headline : 'the submission does not describe it properly';
      if (action.kind !== 'answer') this.failures.push(`${what}: ${why.slice(0, 300)}`);
    }
  }

  check(id: string): Promise<Verdict[]> {
    const answer = (): Promise<Observation> =>
      this.#answers.get(id) ?? Promise.reject(new HiveError('No query was run for this step.'));
    return runChecks(this.#lab.steps.find((step) => step.id === id)!, {
      connection: this.#connection,
      answer,
    });
  }

  close(): Promise<void> {
    return this.#connection.close();
  }

  async #perform(action: Exclude<Action, { kind: 'check' }>): Promise<string | void> {
    const { queries, history } = this.#connection;
    switch (action.kind) {
      case 'statement': {
        const { result, step } = succeeded(await queries.execute(action.session, action.text));
        if (result) await queries.release(result.id);
        return step;
      }
      case 'answer': {
        const answer = observeQuery(this.#connection, action.session, action.text);
        this.#answers.set(action.step, answer);
        await answer;
        return;
      }
      case 'call': {
        const before = await latestChange(this.#connection);
        const args = unpackArguments(action.args);
        if (action.method === 'imports.create')
          args[0] = await withAnswers(args[0] as ImportRequest, this.#connection);
        await methodOf(this.#connection, action.method)(...args);
        const after = await latestChange(this.#connection);
        return after === before ? undefined : after;
      }
      case 'undo':
      case 'redo':
        return history[action.kind](action.changes.flatMap((change) => this.#changes.get(change) ?? []));
    }
  }
}

/** Replays on both sets of data side by side, so that each result stands even if a later action never ends. */
export async function* replay(
  { lab, hidden }: AnswerKey,
  actions: readonly Action[],
  statementSeconds: number,
): AsyncGenerator<StepResult> {
  const visible = await Replay.start(lab, statementSeconds);
  const unseen = hidden && (await Replay.start(hidden, statementSeconds));
  const unchecked = new Set(checkedSteps(lab).map(({ id }) => id));
  for (const action of actions.slice(0, actions.findLastIndex(({ kind }) => kind === 'check') + 1)) {
    if (action.kind !== 'check') {
      await visible.perform(action);
      await unseen?.perform(action);
    } else if (unchecked.delete(action.step)) {
      const verdicts = await visible.check(action.step);
      const failures = visible.failures.splice(0).slice(0, KEPT_FAILURES);
      const isGeneral = !unseen || allPassed(await unseen.check(action.step));
      const status = !allPassed(verdicts) ? 'wrong' : isGeneral ? 'right' : 'not-general';
      yield { step: action.step, status, verdicts, failures };
    }
  }
  await visible.close();
  await unseen?.close();
}

/** An older Skep guessed at what Upload Table now asks. Each question's first choice is the usual reading. */
async function withAnswers(request: ImportRequest, connection: LocalConnection): Promise<ImportRequest> {
  const [question] = (await connection.imports.inspect(request)).questions;
  if (!question) return request;
  return withAnswers(
    { ...request, options: { ...request.options, ...question.choices[0]!.options } },
    connection,
  );
}
