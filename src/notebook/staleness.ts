import type { Scope } from '../connection/scope.ts';
import { VARIABLE } from '../engine/language.ts';
import type { Cell, Notebook } from './notebook.ts';
import { scopeAt } from './scope.ts';

/** Each ends the sentence "Out of date: ...". */
export const STALENESS = {
  edited: 'the cell has been edited',
  'above-changed': 'a cell above has changed',
  'above-ran': 'a cell above has run since',
  scope: 'its database or a variable has changed',
  data: 'the data that it read has changed',
};

export type Staleness = keyof typeof STALENESS;

/** A cell in its notebook, at one moment. */
export interface Placing {
  readonly notebook: Notebook;
  readonly position: number;
}

function queriesAbove({ notebook, position }: Placing): Cell[] {
  return notebook.cells.slice(0, position).filter(({ kind, text }) => kind === 'query' && /\S/.test(text));
}

/** A variable's value may name other variables. */
function usedPart({ database, variables }: Scope, text: string): string {
  const values = new Map(variables);
  const texts = new Set([text]);
  const used: unknown[] = [database];
  for (const each of texts) {
    for (const [, name] of each.matchAll(VARIABLE)) {
      const value = values.get(name!.replace(/^hivevar:/, ''));
      used.push(value);
      if (value !== undefined) texts.add(value);
    }
  }
  return JSON.stringify(used);
}

/** What in the notebook itself has changed under a cell since it ran. Text cells and empty ones do not count. */
export function stalenessOf(then: Placing, now: Placing): Staleness | undefined {
  const { text } = now.notebook.cells[now.position]!;
  if (text.trimEnd() !== then.notebook.cells[then.position]!.text.trimEnd()) return 'edited';
  const [before, after] = [queriesAbove(then), queriesAbove(now)];
  if (before.length !== after.length || before.some((cell, at) => cell.text !== after[at]!.text))
    return 'above-changed';
  if (then.notebook.database === now.notebook.database && then.notebook.variables === now.notebook.variables)
    return undefined;
  const usedAt = ({ notebook, position }: Placing): string => usedPart(scopeAt(notebook, position), text);
  return usedAt(then) === usedAt(now) ? undefined : 'scope';
}
