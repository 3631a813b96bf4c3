import { HiveError } from '../types/error.ts';
import { MAX_STATEMENT_LENGTH } from './limits.ts';
import { FUNCTION_CODE, VARIABLE } from './patterns.ts';

const REFERENCE = new RegExp(`${VARIABLE.source}|${FUNCTION_CODE.source}`, 'gi');

/** Hive's default for `hive.variable.substitute.depth`. */
const MAX_DEPTH = 40;

/**
 * Replaces each `${name}` that `lookup` knows, in strings too, and then those in the values put in.
 * `name` keeps its prefix, as in `hivevar:x`. As in Hive, an unknown one stays as it is.
 */
export function substituteVariables(text: string, lookup: (name: string) => string | undefined): string {
  let current = text;
  for (let depth = 0; depth <= MAX_DEPTH; depth++) {
    let [found, length] = [false, current.length];
    const next = current.replace(REFERENCE, (reference, name?: string) => {
      const value = name && lookup(name);
      if (value === undefined) return reference;
      found = true;
      length += value.length - reference.length;
      if (length > MAX_STATEMENT_LENGTH) throw tooLongSubstitution();
      return value;
    });
    if (!found) return current;
    current = next;
  }
  throw endlessSubstitution(text);
}

function endlessSubstitution(text: string): HiveError {
  return new HiveError(
    `FAILED: IllegalStateException Variable substitution depth is deeper than ${MAX_DEPTH} for expression ${text.slice(0, 200)}`,
    { explanation: 'A variable refers to itself, directly or through others.' },
  );
}

function tooLongSubstitution(): HiveError {
  return new HiveError('FAILED: ParseException the statement is too long', {
    explanation: `With its variables put in, it has more than ${MAX_STATEMENT_LENGTH} characters. Does one refer to itself?`,
  });
}
