import { type ScriptStatement, splitScript } from '../engine/syntax/script.ts';
import { moved, type Problem } from './problem.ts';
import { maySetStage, rehearse, type Step } from './rehearse.ts';
import type { Stage } from './stage.ts';

export interface Script {
  readonly text: string;
  /** Statements that run before it, such as those that give the variables their values. */
  readonly prelude?: readonly string[];
}

/** The statement that the cursor is in, which may be empty so far, and the stage that it will find. */
export interface Place {
  readonly text: string;
  /** Where it starts in the script. */
  readonly start: number;
  /** Within `text`. */
  readonly cursor: number;
  readonly stage: Stage;
}

const REMEMBERED_STEPS = 20_000;

/**
 * Plays scripts on one catalogue. A statement is tried again only when its text or its stage changes, and a query
 * leaves the stage as it is, so a keystroke in a query costs that one query.
 */
export class Rehearsal {
  readonly #start: Stage;
  /** The one that was used longest ago comes first. */
  readonly #steps = new Map<string, Promise<Step>>();

  constructor(start: Stage) {
    this.#start = start;
  }

  /** `goOn` is asked between statements; if it says no, there is no answer. */
  async check({ text, prelude = [] }: Script, goOn: () => Promise<boolean>): Promise<Problem[] | undefined> {
    const found: Problem[] = [];
    let stage = await this.#stageAfter(prelude);
    for (const statement of splitScript(text)) {
      if (!(await goOn())) return undefined;
      const { problems, after } = await this.#step(statement.text, stage);
      for (const problem of problems) {
        found.push(
          moved(problem, ({ start, end }) => ({
            start: start + statement.start,
            end: end + statement.start,
          })),
        );
      }
      stage = after;
    }
    return found;
  }

  async placeAt({ text, prelude = [] }: Script, offset: number): Promise<Place> {
    const statements = splitScript(text);
    const before = statements.filter(({ start }) => start <= offset);
    const own = isOpenAt(before.at(-1), text, offset) ? before.pop() : undefined;
    const stage = await this.#stageAfter([...prelude, ...before.map((statement) => statement.text)]);
    if (!own) return { text: '', start: offset, cursor: 0, stage };
    return {
      text: own.text + text.slice(own.end, offset),
      start: own.start,
      cursor: offset - own.start,
      stage,
    };
  }

  async #stageAfter(statements: readonly string[]): Promise<Stage> {
    let stage = this.#start;
    for (const text of statements.filter(maySetStage)) stage = (await this.#step(text, stage)).after;
    return stage;
  }

  #step(text: string, stage: Stage): Promise<Step> {
    const key = `${stage.id} ${text}`;
    const step = this.#steps.get(key) ?? rehearse(text, stage, this.#start);
    this.#steps.delete(key);
    this.#steps.set(key, step);
    if (this.#steps.size > REMEMBERED_STEPS) this.#steps.delete(this.#steps.keys().next().value!);
    return step;
  }
}

function isOpenAt(statement: ScriptStatement | undefined, script: string, offset: number): boolean {
  return statement !== undefined && script.slice(statement.end, offset).trim() === '';
}
