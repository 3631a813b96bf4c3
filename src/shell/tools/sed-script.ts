import { fail } from '../system/failure.ts';
import { compilePattern, literalPattern, posixPattern } from '../system/patterns.ts';
import { unescaped } from '../system/text.ts';

/** Given the line, its number, whether it is the last, and the number of the line at which the range began. */
export type Address = (line: string, number: number, isLast: boolean, start: number) => boolean;

export interface SedCommand {
  readonly name: string;
  readonly from?: Address;
  readonly to?: Address;
  /** The end is a line number, so it can be reached on the range's first line. */
  readonly isCounted?: boolean;
  readonly isNegated: boolean;
  /** Within a range, the line at which it began. */
  start?: number;
  /** Text, a label, a file, or an exit code. For `s`, the file of its `w`. */
  text?: string;
  /** Where `{`, `b` and `t` go. */
  target?: number;
  /** Of `s` and `y`. Gives nothing if it finds nothing to replace. */
  edit?: (line: string) => string | undefined;
  prints?: boolean;
}

const CHARACTER_ESCAPE = /(?:\\(?:[afnrtv]|x\p{AHex}{1,2}|o[0-7]{1,3}))+|\\./gsu;

function withCharacters(text: string, escape: (characters: string) => string): string {
  return text.replace(CHARACTER_ESCAPE, (found) =>
    /^\\[afnrtvxo]/.test(found) ? escape(unescaped(found.replaceAll('\\o', '\\'))) : found,
  );
}

function replacerOf(replacement: string): (groups: readonly (string | undefined)[]) => string {
  const tokens =
    withCharacters(replacement, (characters) => characters.replace(/[\\&]/g, '\\$&')).match(
      /\\.|&|[^\\&]+/gs,
    ) ?? [];
  return (groups) => {
    let [text, lasting, once] = ['', 'E', ''];
    for (const token of tokens) {
      if (/^\\[ULE]/.test(token)) lasting = token[1]!;
      else if (/^\\[ul]/.test(token)) once = token[1]!;
      else {
        let part =
          token === '&'
            ? groups[0]!
            : /^\\\d/.test(token)
              ? (groups[Number(token[1])] ?? '')
              : token.replace(/^\\/, '');
        if (lasting !== 'E') part = lasting === 'U' ? part.toUpperCase() : part.toLowerCase();
        if (once && part)
          [part, once] = [
            part.replace(/./su, (first) => (once === 'u' ? first.toUpperCase() : first.toLowerCase())),
            '',
          ];
        text += part;
      }
    }
    return text;
  };
}

function substitution(pattern: RegExp, replacement: string, flags: string): SedCommand['edit'] {
  const replace = replacerOf(replacement);
  const [first, isGlobal] = [Number(/\d+/.exec(flags)?.[0] ?? 1), flags.includes('g')];
  const matcher = new RegExp(pattern, pattern.flags + (isGlobal || first > 1 ? 'g' : ''));
  const groupCount = new RegExp(`${pattern.source}|`, pattern.flags).exec('')!.length;
  for (const [, digit] of replacement.matchAll(/\\(.)/g))
    if (Number(digit) >= groupCount) fail(`invalid reference \\${digit} on \`s' command's RHS`);
  return (line) => {
    let [count, lastEnd] = [0, -1];
    const changed = line.replace(matcher, (...groups: string[]) => {
      const [found, at] = [groups[0]!, Number(groups[groupCount])];
      if (found === '' && at === lastEnd) return '';
      lastEnd = at + found.length;
      return ++count === first || (isGlobal && count > first) ? replace(groups) : found;
    });
    return count >= first ? changed : undefined;
  };
}

export function parseSedScript(script: string, syntax: 'basic' | 'extended'): SedCommand[] {
  let at = 0;
  let lastPattern: RegExp | undefined;
  const wrong = (message: string): never => fail(`-e expression #1, char ${at}: ${message}`);
  function take(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = at;
    const found = pattern.exec(script) ?? undefined;
    at += found?.[0].length ?? 0;
    return found;
  }
  function through(delimiter: string, isPattern = false): string {
    const end = literalPattern(delimiter);
    const text =
      take(
        new RegExp(
          String.raw`((?:${isPattern ? String.raw`\[\^?\]?(?:\[:\w+:\]|[^\]\n])*\]|` : ''}\\.|(?!${end})[^\\\n])*)${end}`,
          'ys',
        ),
      )?.[1] ?? wrong('unterminated command');
    return isPattern && syntax === 'basic'
      ? text.replace(/\\(.)/gs, (whole, next: string) => (next === delimiter ? next : whole))
      : text;
  }
  function patternOf(source: string, flags: string): RegExp {
    if (source === '') return lastPattern ?? wrong('no previous regular expression');
    const text = withCharacters(source, (characters) => characters.replace(/[\\.*[^$]/g, '\\$&'));
    return (lastPattern = compilePattern(
      posixPattern(text, syntax),
      (/i/i.test(flags) ? 'i' : '') + (/m/i.test(flags) ? 'm' : ''),
    ));
  }
  function address(isEnd: boolean): Address | undefined {
    const [, plus, digits, step] = take(/(\+?)(\d+)(?:~(\d+))?/y) ?? [];
    const first = Number(digits);
    if (digits && isEnd) return (_, number, __, start) => number >= first + (plus ? start : 0);
    if (digits)
      return (_, number) =>
        Number(step) > 0 ? number >= first && (number - first) % Number(step) === 0 : number === first;
    if (take(/\$/y)) return (_, __, isLast) => isLast;
    const delimiter = take(/\/|\\./y)?.[0].at(-1);
    const pattern = delimiter && patternOf(through(delimiter, true), take(/[IM]*/y)![0]);
    return pattern ? (line) => pattern.test(line) : undefined;
  }
  const commands: SedCommand[] = [];
  const blocks: SedCommand[] = [];
  while (take(/(?:[\s;]|#[^\n]*)*/y) && at < script.length) {
    const start = script.startsWith('0,', at) ? 0 : undefined;
    const from = address(false);
    const hasEnd = take(/\s*,\s*/y);
    const isCounted = /[+\d$]/.test(script[at] ?? '');
    const to = hasEnd && (address(true) ?? wrong("unexpected `,'"));
    const [, negation, name = ''] = take(/[ \t]*(!?)[ \t]*(.)/y) ?? wrong('missing command');
    const command: SedCommand = { name, from, to, isCounted, isNegated: negation === '!', start };
    commands.push(command);
    if (name === '{') blocks.push(command);
    else if (name === '}') (blocks.pop() ?? wrong("unexpected `}'")).target = commands.length;
    else if ('aic'.includes(name))
      command.text = take(/[ \t]*(?:\\\n|\\)?((?:\\.|[^\\\n])*)/sy)![1]!.replace(
        /\\(.)/gs,
        (whole, next: string) => (/[nt]/.test(next) ? unescaped(whole) : next),
      );
    else if ('rw'.includes(name)) command.text = take(/[^\n]*/y)![0].trim();
    else if (':btTqQ'.includes(name)) command.text = take(/[^\n;}]*/y)![0].trim();
    else if (name === 's' || name === 'y') {
      const delimiter = script[at++] ?? wrong('unterminated command');
      const [source, replacement] = [through(delimiter, name === 's'), through(delimiter)];
      const [, flags = '', file] = take(/([gpiImM\d]*)(?:w\s*([^\n]+))?/y)!;
      const [originals = [], changes = []] = [source, replacement].map((text) =>
        Array.from(unescaped(text.replaceAll(`\\${delimiter}`, delimiter))),
      );
      if (name === 'y' && originals.length !== changes.length)
        wrong("strings for `y' command are different lengths");
      const edit =
        name === 's'
          ? substitution(patternOf(source, flags), replacement, flags)
          : (line: string) =>
              line.replace(/./gsu, (character) => changes[originals.indexOf(character)] ?? character);
      Object.assign(command, { edit, text: file, prints: flags.includes('p') });
    } else if (!'=dDgGhHlnNpPxz'.includes(name)) wrong(`unknown command: \`${name}'`);
    if (name !== '{' && !take(/[ \t]*(?=[;\n}#]|$)/y))
      wrong(name === 's' ? "unknown option to `s'" : 'extra characters after command');
  }
  if (blocks.length > 0) wrong("unmatched `{'");
  for (const command of commands.filter(({ name }) => 'btT'.includes(name))) {
    command.target = command.text
      ? commands.findIndex(({ name, text }) => name === ':' && text === command.text)
      : commands.length;
    if (command.target < 0) fail(`can't find label for jump to \`${command.text}'`);
  }
  return commands;
}
