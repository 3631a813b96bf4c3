import type { Span } from '../engine/errors.ts';
import { tokenize } from '../engine/language.ts';
import { findEntry } from './manual.ts';
import { holds, levelsAt, outlineOf } from './outline.ts';
import type { Place } from './script-checker.ts';

export interface Signature {
  readonly usage: string;
  readonly description: string;
  /** Where in `usage` the parameter that is being typed stands. */
  readonly parameter?: Span;
}

/** In `substr(text, start[, length])`; with the types of a UDF, whose own commas part nothing. */
function parametersIn(usage: string): Span[] {
  const first = usage.indexOf('(') + 1;
  const masked = usage.replace(/(?<= \w+)(?:\([\d,]+\)|<\S*>)/g, (type) => '_'.repeat(type.length));
  return Array.from(
    masked.slice(first, masked.indexOf(')')).matchAll(/[^\s,[\]](?:[^,[\]]*[^\s,[\]])?/g),
    ({ 0: name, index }) => ({
      start: first + index,
      end: first + index + name.length,
    }),
  );
}

/** Of the innermost call that the cursor is in. */
export function signatureAt({ text, cursor, state }: Place): Signature | undefined {
  for (const level of levelsAt(outlineOf(tokenize(text).tokens), cursor).reverse()) {
    const at = level.findIndex((piece) => holds(piece, cursor));
    const name = at > 0 && /[\w.]+$/.exec(text.slice(0, level[at - 1]!.end))?.[0];
    const entry = name && findEntry(name, state);
    if (!entry || !entry.isCalled) continue;
    const { usage, description } = entry;
    const parameters = parametersIn(usage);
    const commas = level[at]!.inner!.filter(({ word, start }) => word === ',' && start < cursor).length;
    return {
      usage,
      description,
      parameter: parameters[commas] ?? (usage.includes('...') ? parameters.at(-1) : undefined),
    };
  }
  return undefined;
}
