import { HiveError, type Span } from '../../engine/errors.ts';
import { resolvePath } from '../../engine/file-system.ts';
import { wordsOf } from '../../engine/language.ts';
import type { PathMention, Place } from './mention.ts';

interface WrittenPath {
  readonly value: string;
  readonly span: Span;
}

type Details = Pick<PathMention, 'use' | 'form' | 'sources' | 'movesTo'>;

/** Nothing for text that is no path here, such as `s3://bucket/key`. */
export function pathMention({ value, span }: WrittenPath, from: string, details: Details): PathMention[] {
  try {
    // A handout written on Windows has a drive letter, which is no scheme.
    const written = value.replace(/^[a-z]:(?=[/\\])/i, '/$&');
    const isRelative = !/^(?:\/|\w+:\/)/.test(written);
    return [{ kind: 'path', path: resolvePath(written, from), span, isRelative, ...details }];
  } catch (error) {
    if (error instanceof HiveError) return [];
    throw error;
  }
}

/** The words of a command, each with its span, quotes included. */
export function spannedWords(text: string): WrittenPath[] {
  let end = 0;
  return wordsOf(text).map((value) => {
    const found = text.indexOf(value, end);
    const quote = Number(
      /['"]/.test(text.charAt(found - 1)) && text[found - 1] === text[found + value.length],
    );
    end = found + value.length + quote;
    return { value, span: { start: found - quote, end } };
  });
}

const FROM_LOCAL = /^(?:put|copyFromLocal|moveFromLocal|appendToFile)$/;
const TO_LOCAL = /^(?:get|copyToLocal|getmerge)$/;
/** Their first operand is a mode, an owner or a number. */
const PATHS_COME_SECOND = /^(?:chmod|chown|chgrp|setrep|truncate)$/;
const WITHOUT_PATHS = /^(?:help|usage|df|expunge)$/;

/** The paths of `dfs -cp a b`. */
export function dfsMentions(text: string, { home, localHome }: Place): PathMention[] {
  const words = spannedWords(text).slice(1);
  // -D, -fs and -conf are Hadoop's own options, which come first.
  while (/^-(?:D|fs$|conf$)/.test(words[0]?.value ?? ''))
    words.splice(0, words[0]!.value.includes('=') ? 1 : 2);
  const command = words.shift()?.value.slice(1) ?? 'help';
  const isOption = ({ value }: WrittenPath): boolean => value.startsWith('-');
  const has = (option: string): boolean => words.some(({ value }) => value === option);
  const expression = command === 'find' ? words.findIndex(isOption) : -1;
  const operands = words
    .slice(0, expression < 0 ? undefined : expression)
    .filter((word, at) => !isOption(word) && !(words[at - 1]?.value === '-t' && /^\d+$/.test(word.value)))
    .filter(({ value }) => command !== 'stat' || !value.includes('%'))
    .slice(PATHS_COME_SECOND.test(command) ? 1 : 0);
  const each = (paths: WrittenPath[], from: string, details: Omit<Details, 'form'>): PathMention[] =>
    paths.flatMap((path) => pathMention(path, from, { ...details, form: 'word' }));
  /** A path that is left out is the home folder. */
  const implied = [{ value: '.', span: { start: text.length, end: text.length } }];

  if (WITHOUT_PATHS.test(command)) return [];
  if (command === 'mkdir') return each(operands, home, { use: 'makes-folder' });
  if (command.startsWith('touch')) return each(operands, home, { use: 'writes' });
  if (!FROM_LOCAL.test(command) && !TO_LOCAL.test(command) && command !== 'cp' && command !== 'mv') {
    const use = command === 'ls' && !has('-R') ? 'lists' : 'reads';
    return each(operands.length === 0 && command === 'ls' ? implied : operands, home, { use });
  }
  const last = operands.length > 1 ? operands.splice(-1) : implied;
  const [target] = each(last, TO_LOCAL.test(command) ? localHome : home, { use: 'receives' });
  const movesTo = /^(?:mv|moveFromLocal)$/.test(command) ? target?.path : undefined;
  const sources = each(operands, FROM_LOCAL.test(command) ? localHome : home, { use: 'reads', movesTo });
  if (!target) return sources;
  const use = command === 'appendToFile' ? 'reads' : command === 'getmerge' ? 'writes' : 'receives';
  return [...sources, { ...target, use, sources: sources.map(({ path }) => path) }];
}
