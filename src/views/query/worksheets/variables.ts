import type { Variables } from '../../../connection/queries.ts';
import { isOwnVariable } from '../../../connection/scope.ts';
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

/** A value typed for one of Hive's own settings holds only while the form shows it. */
export function variablesInForce({ text, variables }: Pick<Worksheet, 'text' | 'variables'>): Variables {
  return variables.filter(([name]) => isOwnVariable(name) || freeVariables(text).includes(name));
}
