import type { LocalConnection } from '../../connection/connection.ts';
import type { ImportRequest } from '../../connection/imports.ts';
import type { Outcome, Queries } from '../../connection/queries.ts';
import { HiveError } from '../../engine/errors.ts';
import { unpackArguments } from '../attempt/call-arguments.ts';
import { byteStringAt, changesMadeBy, deletedPaths, isQuery, methodOf } from '../attempt/calls.ts';
import { observeResult, succeeded } from '../checks/observe.ts';
import { checksSources, runChecks, type Verdict } from '../checks/run-checks.ts';
import { sourcesOf } from '../checks/sources.ts';
import { byteStringOf } from '../formats/base64.ts';
import type { Lab, Observation, Step } from '../formats/lab.ts';
import type { Action } from '../formats/submission.ts';
import { openSandbox } from '../sandbox.ts';
import { setUp } from '../set-up.ts';
import { ReplayedShells } from './replayed-shells.ts';

type ActionOf<Kind> = Extract<Action, { kind: Kind }>;

interface Failure {
  /** The start of the student's own text, or the kind of action. */
  readonly what: string;
  /** It may quote the data. */
  readonly why: string;
}

interface Answer {
  readonly rows: Observation;
  readonly sources: readonly string[];
}

const NAMES = new Map([
  ['call', 'A file action'],
  ['gap', 'Left out'],
]);

const NO_QUERY = new HiveError('No query was run for this step.');

/** Does a student's actions again, in a fresh workspace with one set of data. */
export class Replayer {
  readonly lab: Lab;
  /** What has gone wrong so far. */
  readonly failures: Failure[] = [];
  /** The bytes of each result that was made into a file. */
  readonly exports = new Map<Action, string>();
  readonly #connection: LocalConnection;
  readonly #shells: ReplayedShells;
  /** This workspace's steps of history, by the names that they had in the student's. */
  readonly #changes = new Map<string, string[]>();
  /** By step id. */
  readonly #answers = new Map<string, Promise<Answer>>();
  /** The last query of each shell line that answers a step, by the line's id. */
  readonly #lineAnswers = new Map<string, Promise<Answer>>();

  constructor(lab: Lab, connection: LocalConnection, statementSeconds: number) {
    this.lab = lab;
    this.#connection = connection;
    this.#shells = new ReplayedShells(connection, statementSeconds);
  }

  static async start(lab: Lab, statementSeconds: number): Promise<Replayer> {
    const connection = await openSandbox(statementSeconds);
    await setUp(connection, lab);
    return new Replayer(lab, connection, statementSeconds);
  }

  /** `isAnswer`: the action is a shell line whose last query was checked. */
  async perform(action: Exclude<Action, { kind: 'check' }>, isAnswer = false): Promise<void> {
    try {
      await this.#perform(action, isAnswer);
    } catch (error) {
      const what = 'text' in action ? action.text.slice(0, 80) : (NAMES.get(action.kind) ?? action.kind);
      const why =
        error instanceof HiveError ? error.headline : 'the submission does not describe it properly';
      if (action.kind !== 'answer') this.failures.push({ what, why: why.slice(0, 300) });
    }
  }

  check(id: string): Promise<Verdict[]> {
    const answer = (): Promise<Answer> => this.#answers.get(id) ?? Promise.reject(NO_QUERY);
    return runChecks(this.#step(id)!, {
      connection: this.#connection,
      answer: async () => (await answer()).rows,
      sources: async () => (await answer()).sources,
    });
  }

  read(path: string): Promise<string> {
    return byteStringAt(this.#connection, path);
  }

  close(): Promise<void> {
    return this.#connection.close();
  }

  #step(id: string): Step | undefined {
    return this.lab.steps.find((step) => step.id === id);
  }

  async #perform(action: Exclude<Action, { kind: 'check' }>, isAnswer: boolean): Promise<void> {
    const { queries, history } = this.#connection;
    switch (action.kind) {
      case 'statement': {
        const { result, step } = succeeded(await queries.execute(action.session, action.text));
        if (result) await queries.release(result.id);
        if (step && action.change) this.#changes.set(action.change, [step]);
        return;
      }
      case 'answer': {
        const answer = this.#lineAnswers.get(action.line ?? '') ?? this.#query(action);
        this.#answers.set(action.step, answer);
        await answer;
        return;
      }
      case 'export':
        return this.#export(action);
      case 'unset':
        return queries.unsetVariable!(action.session, action.variable);
      case 'call':
        return this.#call(action);
      case 'shell':
        return this.#runLine(action, isAnswer);
      case 'gap':
        throw new HiveError(action.reason);
      case 'undo':
      case 'redo':
        return history[action.kind](action.changes.flatMap((change) => this.#changes.get(change) ?? []));
    }
  }

  async #query({ step: id, session, text }: ActionOf<'answer'>): Promise<Answer> {
    const { queries } = this.#connection;
    const outcome = succeeded(await queries.execute(session, text));
    const { result } = outcome;
    if (!result) throw new HiveError('The statement gives no rows.');
    const step = this.#step(id);
    const needsSources = step !== undefined && checksSources(step);
    return this.#answerOf(session, text, outcome, needsSources).finally(() => queries.release(result.id));
  }

  async #export(action: ActionOf<'export'>): Promise<void> {
    const { queries, results } = this.#connection;
    const { result } = succeeded(await queries.execute(action.session, action.text));
    if (!result) return;
    const { data } = await results
      .export({ result: result.id }, action.format)
      .finally(() => queries.release(result.id));
    this.exports.set(action, await byteStringOf(data));
  }

  async #answerOf(session: string, text: string, outcome: Outcome, needsSources: boolean): Promise<Answer> {
    return {
      rows: await observeResult(this.#connection, outcome.result!),
      sources: needsSources ? await sourcesOf(this.#connection, session, text, outcome.database) : [],
    };
  }

  async #call({ method, args: packed, trash, change }: ActionOf<'call'>): Promise<void> {
    const connection = this.#connection;
    const args = unpackArguments(packed);
    if (method === 'imports.create') args[0] = await withAnswers(args[0] as ImportRequest, connection);
    if (trash) args[0] = inThisTrash(args[0] as string[], trash, await deletedPaths(connection));
    const changes = await changesMadeBy(connection, () => methodOf(connection, method)(...args));
    if (change && changes.length > 0) this.#changes.set(change, changes);
  }

  async #runLine(line: ActionOf<'shell'>, isAnswer: boolean): Promise<void> {
    const { queries } = this.#connection;
    const keep = (answer: Promise<Answer>): Promise<unknown> => {
      this.#lineAnswers.set(line.id, answer);
      return Promise.allSettled([answer]);
    };
    const execute: Queries['execute'] = async (session, text) => {
      const outcome = await queries.execute(session, text);
      if (isAnswer && isQuery(text, outcome))
        await keep(this.#answerOf(session, text, outcome, this.lab.steps.some(checksSources)));
      return outcome;
    };
    if (isAnswer) await keep(Promise.reject(new HiveError('The command line gave no rows.')));
    const changes = await changesMadeBy(this.#connection, async () => {
      const why = await this.#shells.run(line, execute);
      if (why) this.failures.push({ what: line.text.slice(0, 80), why: why.slice(0, 300) });
    });
    // On other data a loop may take more or fewer steps. Then they are undone together.
    const areAlike = changes.length === line.changes.length;
    for (const [at, change] of line.changes.entries())
      this.#changes.set(change, areAlike ? [changes[at]!] : at === 0 ? changes : []);
  }
}

/** A name in the trash may end in the time of the deletion, so deletions are matched by their order. */
function inThisTrash(paths: readonly string[], theirs: string[][], ours: string[][]): string[] {
  const twins = new Map(
    theirs.flatMap((deletion, at) => deletion.map((path, item) => [path, ours[at]?.[item]] as const)),
  );
  return paths.map((path) => twins.get(path) ?? path);
}

/** An older Skep guessed at what Upload Table now asks, and hidden data may raise other questions. */
async function withAnswers(request: ImportRequest, connection: LocalConnection): Promise<ImportRequest> {
  const [question] = (await connection.imports.inspect(request)).questions;
  if (!question) return request;
  // Each question's first choice is the usual reading.
  const options = { ...request.options, ...question.choices[0]!.options };
  return withAnswers({ ...request, options }, connection);
}
