import { type ScriptStatement, splitScript } from '../engine/language.ts';
import { type CheckedStatement, checkStatement, mayChangeState } from './check-statement.ts';
import { moved, type Problem } from './problem.ts';
import type { ScriptState } from './script-state.ts';

export interface Script {
  readonly text: string;
  /** Statements that run before it, such as those that give the variables their values. */
  readonly prelude?: readonly string[];
}

/** The statement that the cursor is in, which may be empty so far, and the state that it will find. */
export interface Place {
  readonly text: string;
  /** Where it starts in the script. */
  readonly start: number;
  /** Within `text`. */
  readonly cursor: number;
  readonly state: ScriptState;
}

const REMEMBERED_STEPS = 20_000;

/**
 * Checks scripts by a dry run on one catalogue. A statement is tried again only when its text or its state changes, and a query
 * leaves the state as it is, so a keystroke in a query costs that one query.
 */
export class ScriptChecker {
  readonly #start: ScriptState;
  /** The one that was used longest ago comes first. */
  readonly #steps = new Map<string, Promise<CheckedStatement>>();

  constructor(start: ScriptState) {
    this.#start = start;
  }

  /** `goOn` is asked between statements; if it says no, there is no answer. */
  async check({ text, prelude = [] }: Script, goOn: () => Promise<boolean>): Promise<Problem[] | undefined> {
    const found: Problem[] = [];
    let state = await this.#stateAfter(prelude);
    for (const statement of splitScript(text)) {
      if (!(await goOn())) return undefined;
      const { problems, after } = await this.#step(statement.text, state);
      for (const problem of problems) {
        found.push(
          moved(problem, ({ start, end }) => ({
            start: start + statement.start,
            end: end + statement.start,
          })),
        );
      }
      state = after;
    }
    return found;
  }

  async placeAt({ text, prelude = [] }: Script, offset: number): Promise<Place> {
    const statements = splitScript(text);
    const before = statements.filter(({ start }) => start <= offset);
    const own = isOpenAt(before.at(-1), text, offset) ? before.pop() : undefined;
    const state = await this.#stateAfter([...prelude, ...before.map((statement) => statement.text)]);
    if (!own) return { text: '', start: offset, cursor: 0, state };
    return {
      text: own.text + text.slice(own.end, offset),
      start: own.start,
      cursor: offset - own.start,
      state,
    };
  }

  async #stateAfter(statements: readonly string[]): Promise<ScriptState> {
    let state = this.#start;
    for (const text of statements.filter(mayChangeState)) state = (await this.#step(text, state)).after;
    return state;
  }

  #step(text: string, state: ScriptState): Promise<CheckedStatement> {
    const key = `${state.id} ${text}`;
    const step = this.#steps.get(key) ?? checkStatement(text, state, this.#start);
    this.#steps.delete(key);
    this.#steps.set(key, step);
    if (this.#steps.size > REMEMBERED_STEPS) this.#steps.delete(this.#steps.keys().next().value!);
    return step;
  }
}

function isOpenAt(statement: ScriptStatement | undefined, script: string, offset: number): boolean {
  return statement !== undefined && script.slice(statement.end, offset).trim() === '';
}
