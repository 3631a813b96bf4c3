import { fail } from '../system/failure.ts';
import { type Options, parseOptions } from '../system/options.ts';
import {
  classPattern,
  compilePattern,
  literalPattern,
  posixPattern,
  wildcardMatcher,
  WORD_CHARACTER,
} from '../system/patterns.ts';
import type { Process } from '../system/process.ts';
import type { Input } from '../system/streams.ts';
import { bytesOf } from '../system/text.ts';

const FLAGS = `E|extended-regexp F|fixed-strings G|basic-regexp P|perl-regexp e|regexp= f|file= i|ignore-case v|invert-match w|word-regexp x|line-regexp
  c|count l|files-with-matches L|files-without-match m|max-count= o|only-matching q|quiet|silent s|no-messages n|line-number b|byte-offset H|with-filename
  h|no-filename A|after-context= B|before-context= C|context= r|R|recursive include= exclude= exclude-dir= a|text I color|colour? line-buffered`;

/** JavaScript's expressions are Perl's, but for a few spellings. */
function perlPattern(pattern: string): string {
  const source = pattern
    .replace(/\[:(\w+):\]/g, (_, name: string) => classPattern(name))
    .replace(/\\x\{(\w+)\}|\\(0\d{1,2})|\\(.)/g, (whole, hex?: string, octal?: string, other = '') =>
      (hex ?? octal)
        ? `\\u{${hex ?? parseInt(octal!, 8).toString(16)}}`
        : /\w/.test(other)
          ? whole
          : `\\u{${other.codePointAt(0)!.toString(16)}}`,
    );
  return source.replace(/^(.*)\\K(.*)$/s, '$1(?<kept>$2)');
}

async function matcherOf({ name, files }: Process, options: Options): Promise<RegExp> {
  let patterns = options.has('e', 'f')
    ? options.all('e')
    : [options.operands.shift() ?? fail('a pattern is missing')];
  patterns = patterns.flatMap((pattern) => pattern.split('\n'));
  for (const path of options.all('f')) patterns = patterns.concat(await (await files.open(path)).allLines());
  const syntax = options.last('E', 'F', 'G', 'P') ?? name[0]!.toUpperCase();
  const sources = patterns.map((pattern) =>
    syntax === 'F'
      ? literalPattern(pattern)
      : syntax === 'P'
        ? perlPattern(pattern.replace(/^\(\?i\)/, ''))
        : posixPattern(pattern, syntax === 'E' ? 'extended' : 'basic'),
  );
  const source = `(?:${sources.length > 0 ? sources.join('|') : '(?!)'})`;
  const bounded = options.has('x')
    ? `^${source}$`
    : options.has('w')
      ? `(?<!${WORD_CHARACTER})${source}(?!${WORD_CHARACTER})`
      : source;
  return compilePattern(
    bounded,
    options.has('i') || (syntax === 'P' && patterns[0]?.startsWith('(?i)')) ? 'i' : '',
  );
}

/** Prints what the options ask for of one file, and gives the number of lines that were selected. */
async function search(
  process: Process,
  options: Options,
  matcher: RegExp,
  input: Input,
  label: string,
  isLabelled: boolean,
): Promise<number> {
  const [inverts, onlyParts, numbers, offsets, readsBinary] = ['v', 'o', 'n', 'b', 'a'].map((flag) =>
    options.has(flag),
  );
  const [before = 0, after = 0] = ['B', 'A'].map((flag) => options.count(flag) ?? options.count('C'));
  const [isSilent, hasContext] = [options.has('q', 'l', 'L', 'c'), options.has('A', 'B', 'C')];
  const limit = options.has('q', 'l', 'L') ? 1 : (options.count('m') ?? Infinity);
  const everywhere = new RegExp(matcher, `g${matcher.flags}`);
  let [count, number, offset, lastShown, owed, text, isBinary] = [0, 0, 0, 0, 0, '', false];
  const recent: string[] = [];
  const prefix = (mark: string, line: number, byte: number): string =>
    (isLabelled ? label + mark : '') + (numbers ? line + mark : '') + (offsets ? byte + mark : '');
  for await (const lines of input.lines()) {
    isBinary ||= !readsBinary && lines.some((line) => line.includes('\0'));
    if (isBinary && options.has('I')) return 0;
    for (const line of lines) {
      number++;
      const isSelected = count < limit && matcher.test(line) !== inverts;
      if (isSelected) count++;
      if (isSelected && !isSilent) {
        if (isBinary) return process.stderr.write(`grep: ${label}: binary file matches\n`).then(() => count);
        if (hasContext && lastShown > 0 && number - recent.length > lastShown + 1) text += '--\n';
        text += recent.splice(0).join('');
        if (!onlyParts) text += `${prefix(':', number, offset)}${line}\n`;
        else
          for (const { 0: whole, index, groups } of line.matchAll(everywhere))
            if (groups?.kept ?? whole)
              text += `${prefix(':', number, offsets ? offset + bytesOf(line.slice(0, index)).length : 0)}${groups?.kept ?? whole}\n`;
        [lastShown, owed] = [number, after];
      } else if (hasContext && !isSilent) {
        const shown = onlyParts ? '' : `${prefix('-', number, offset)}${line}\n`;
        if (owed-- > 0) [text, lastShown] = [text + shown, number];
        else if (recent.push(shown) > before) recent.shift();
      }
      if (offsets) offset += bytesOf(line).length + 1;
    }
    await process.stdout.write(text);
    text = '';
    if (count >= limit && owed <= 0) break;
  }
  return count;
}

export async function grep(process: Process): Promise<number> {
  process.troubleCode = 2;
  const { files, stdout } = process;
  const options = parseOptions(
    process.args.map((word, at) =>
      /^-[-e]$/.test(process.args[at - 1] ?? '') ? word : word.replace(/^-(\d+)$/, '-C$1'),
    ),
    FLAGS,
  );
  if (options.value('color') === 'always') fail('Skep does not support --color=always');
  const matcher = await matcherOf(process, options);
  const { operands } = options;
  const isNamed = (flag: string, name: string): boolean =>
    options.all(flag).some((wildcard) => wildcardMatcher(wildcard).test(name));
  let hasMatch = false;
  async function visit(path: string, label: string, isLabelled: boolean): Promise<void> {
    const count = await search(
      process,
      options,
      matcher,
      await process.open(path),
      label,
      options.has('H') || (isLabelled && !options.has('h')),
    );
    hasMatch ||= count > 0;
    if (options.has('q')) return;
    if (options.has('l', 'L')) await stdout.write(count > 0 === options.has('l') ? `${label}\n` : '');
    else if (options.has('c'))
      await stdout.write(
        `${options.has('H') || (isLabelled && !options.has('h')) ? `${label}:` : ''}${count}\n`,
      );
  }
  async function visitAll(top: string): Promise<void> {
    if (!options.has('r') || top === '-')
      return visit(top, top === '-' ? '(standard input)' : top, operands.length > 1);
    for await (const [path, { kind, name }] of files.walk(top)) {
      const isLeftOut =
        (options.has('include') && !isNamed('include', name)) ||
        isNamed('exclude', name) ||
        path
          .split('/')
          .slice(0, -1)
          .some((folder) => isNamed('exclude-dir', folder));
      if (kind === 'file' && !isLeftOut)
        await visit(path, operands.length > 0 ? path : path.slice(2), operands.length > 1 || path !== top);
    }
  }
  await process.each(operands.length > 0 ? operands : [options.has('r') ? '.' : '-'], async (path) => {
    if (options.has('s') && path !== '-' && !(await files.stat(path))) process.exitCode = 2;
    else await visitAll(path);
  });
  return hasMatch && options.has('q') ? 0 : process.exitCode || Number(!hasMatch);
}
