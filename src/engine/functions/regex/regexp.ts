import { executionError, type HiveError } from '../../types/error.ts';
import { arrayType, BOOLEAN, INT, STRING } from '../../types/type.ts';
import { scalar } from '../define.ts';
import type { Argument } from '../definition.ts';
import { asText, implicit, optional } from '../parameters.ts';
import { memoized } from '../../types/memoized.ts';
import { type JavaPattern, javaPattern, splitterFor } from '../../types/java/regex.ts';

/** A constant pattern is prepared here and now, which also refuses a wrong one before any row is read. */
function prepared<Prepared>(
  pattern: Argument,
  prepare: (source: string) => Prepared,
): (source: string) => Prepared {
  if (typeof pattern.constant !== 'string') return prepare;
  const ready = prepare(pattern.constant);
  return () => ready;
}

function missingGroup(group: number | string): HiveError {
  return executionError(`java.lang.IndexOutOfBoundsException: No group ${group}`, {
    explanation:
      'Groups are the parts of the pattern in parentheses, counted from 1. Group 0 is the whole match.',
  });
}

function extract({ first, groups }: JavaPattern, text: string, group: number): string | null {
  const match = first.exec(text);
  if (!match) return '';
  if (groups[group] === undefined) throw missingGroup(group);
  return match[groups[group]] ?? null;
}

/** From Java's `$1`, `${name}` and `\$` to JavaScript's. */
function translateReplacement({ groups, names }: JavaPattern, replacement: string): string {
  const tokens = groups.length > 10 ? /\\(.)|\$(?:(\d\d?)|\{(\w+)\}|)/gs : /\\(.)|\$(?:(\d)|\{(\w+)\}|)/gs;
  return replacement.replace(tokens, (token, escaped?: string, number?: string, name?: string) => {
    if (escaped !== undefined) return escaped === '$' ? '$$' : escaped;
    const group = groups[name === undefined ? Number(number) : names.get(name)!];
    if (group === undefined) throw missingGroup(token);
    return group === 0 ? '$&' : `$${String(group).padStart(2, '0')}`;
  });
}

function replacerFor(source: string): (text: string, replacement: string) => string {
  const pattern = javaPattern(source);
  const translate = memoized((replacement) => translateReplacement(pattern, replacement));
  return (text, replacement) => text.replace(pattern.every, translate(replacement));
}

export const regexpFunctions = [
  scalar({
    name: 'rlike',
    aliases: ['regexp'],
    usage: 'text RLIKE pattern',
    description: 'Whether any part of the text matches a Java regular expression.',
    example: ["'room 101' RLIKE '[0-9]+$'", 'true'],
    takes: [asText, asText],
    bind([, pattern]) {
      const compile = prepared(pattern!, javaPattern);
      return {
        returns: BOOLEAN,
        body: (text: string, source: string) => source !== '' && compile(source).first.test(text),
      };
    },
  }),
  scalar({
    usage: 'regexp_extract(text, pattern[, group])',
    description:
      'A group, by default the first, of the first match of a Java regular expression; empty if nothing matches.',
    example: ["regexp_extract('10,Ada,Leeds', '^(?:([^,]*),?){2}', 1)", 'Ada'],
    takes: [implicit(STRING), implicit(STRING), optional(implicit(INT))],
    bind([, pattern]) {
      const compile = prepared(pattern!, javaPattern);
      return {
        returns: STRING,
        body: (text: string, source: string, group = 1) => extract(compile(source), text, group),
      };
    },
  }),
  scalar({
    usage: 'regexp_replace(text, pattern, replacement)',
    description:
      'Replaces every match of a Java regular expression. In the replacement, $1 stands for the first group.',
    example: ["regexp_replace('31/12', '([0-9]+)/([0-9]+)', '$2-$1')", '12-31'],
    takes: [implicit(STRING), { ...implicit(STRING), role: 'separator' }, implicit(STRING)],
    bind([, pattern]) {
      const compile = prepared(pattern!, memoized(replacerFor));
      return {
        returns: STRING,
        body: (text: string, source: string, replacement: string) => compile(source)(text, replacement),
      };
    },
  }),
  scalar({
    usage: 'split(text, pattern)',
    description: 'The pieces between the matches of a Java regular expression, as an array.',
    example: ["split('a, b,c', ', ?')", '["a","b","c"]'],
    takes: [asText, { ...asText, role: 'separator' }],
    bind([, pattern]) {
      const compile = prepared(pattern!, splitterFor);
      return { returns: arrayType(STRING), body: (text: string, source: string) => compile(source)(text) };
    },
  }),
];
