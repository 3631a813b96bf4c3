import { FUNCTION_CODE } from '../../../engine/language.ts';
import type { Worksheet } from './worksheets.ts';

const REFERENCE = /\$\{((?:hivevar:|hiveconf:)?[\w.-]+)\}/g;
const ASSIGNMENT = /\bset\s+((?:hivevar:|hiveconf:)?[\w.-]+)\s*=/gi;

/** `${x}` and `${hivevar:x}` are one variable, known here as `x`; `${hiveconf:x}` is another. */
const nameOf = (reference: string): string => reference.replace(/^hivevar:/, '');

/** The variables that a script uses and does not set itself. */
export function freeVariables(script: string): string[] {
  const assigned = new Set(
    // `SET x=1` sets a setting, which `${x}` falls back on.
    [...script.matchAll(ASSIGNMENT)].flatMap(([, key]) => [nameOf(key!), `hiveconf:${key}`]),
  );
  const used = new Set(
    [...script.replace(FUNCTION_CODE, '').matchAll(REFERENCE)].map(([, reference]) => nameOf(reference!)),
  );
  return [...used].filter((name) => !assigned.has(name));
}

/** The SET statements that give the form's values to the session. */
export function assignmentsFor({ text, variables }: Pick<Worksheet, 'text' | 'variables'>): string[] {
  const free = freeVariables(text);
  return variables
    .filter(([name]) => free.includes(name))
    .map(([name, value]) => `SET ${name.startsWith('hiveconf:') ? name : `hivevar:${name}`}=${value}`);
}
