import { fail } from '../system/failure.ts';
import { compilePattern, wildcardMatcher, wildcardPattern } from '../system/patterns.ts';
import { charactersOf, sliceCharacters } from '../system/text.ts';
import { calculate, element, keyOf } from './arithmetic.ts';
import { type Bash, Jump } from './bash.ts';
import { callStack, valueOf } from './special-parameters.ts';
import type { Parameter, Word } from './syntax.ts';

/** A value, or the several of `$@` and `${a[*]}`, or the word that `${x:-word}` falls back on. */
export type Expansion =
  { readonly values: readonly string[]; readonly list?: string } | { readonly word: Word };

export interface WordExpander {
  text(word: Word): Promise<string>;
  /** What was quoted is escaped by backslashes. */
  wildcard(word: Word): Promise<string>;
}

export function singleQuoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/** An unset variable under `set -u` ends a script, but not a login. */
async function abandon(shell: Bash, message: string): Promise<never> {
  if (shell.isInteractive) fail(message);
  await shell.process().complain(message);
  throw new Jump('exit', 1);
}

function entriesOf(shell: Bash, name: string): [string, string][] {
  return callStack(shell, name)?.map((value, at) => [String(at), value]) ?? shell.variables.entries(name);
}

function lookUp(shell: Bash, name: string, index?: string): { values: string[]; list?: string } {
  if (name === '@' || name === '*') return { values: [...shell.positional], list: name };
  if (index === '@' || index === '*')
    return { values: entriesOf(shell, name).map(([, value]) => value), list: index };
  const key = index === undefined ? undefined : keyOf(shell, name, index);
  const value =
    key === undefined
      ? valueOf(shell, name)
      : (callStack(shell, name)?.[Number(key)] ?? element(shell, name, key));
  return { values: value === undefined ? [] : [value] };
}

function trimmed(value: string, operator: string, matcher: RegExp): string {
  const isPrefix = operator.startsWith('#');
  for (let step = 0; step <= value.length; step++) {
    const size = operator.length === 1 ? step : value.length - step;
    const cut = isPrefix ? size : value.length - size;
    if (matcher.test(isPrefix ? value.slice(0, cut) : value.slice(cut)))
      return isPrefix ? value.slice(cut) : value.slice(0, cut);
  }
  return value;
}

async function editor(
  { operator = '', operand = [], second = [] }: Parameter,
  words: WordExpander,
): Promise<(value: string) => string> {
  const pattern = await words.wildcard(operand);
  if (/^[#%]/.test(operator)) {
    const matcher = wildcardMatcher(pattern);
    return (value) => trimmed(value, operator, matcher);
  }
  if (operator.startsWith('/')) {
    if (pattern === '' && !/[#%]/.test(operator)) return (value) => value;
    const source = `${operator === '/#' ? '^' : ''}(?:${wildcardPattern(pattern)})${operator === '/%' ? '$' : ''}`;
    const [matcher, replacement] = [
      compilePattern(source, operator === '//' ? 'g' : ''),
      await words.text(second),
    ];
    return (value) =>
      value.replace(matcher, (found) =>
        found === '' && value !== '' && operator === '//' ? '' : replacement,
      );
  }
  if (operator === '@' && pattern === 'Q') return singleQuoted;
  const change =
    operator === '@'
      ? ({ U: '^^', u: '^', L: ',,' }[pattern] ?? fail(`Skep does not support \${name@${pattern}}`))
      : operator;
  const letters = wildcardMatcher(operator === '@' ? '?' : pattern || '?');
  return (value) =>
    value.replace(change.length === 1 ? /^./su : /./gsu, (letter) =>
      !letters.test(letter) ? letter : change.startsWith('^') ? letter.toUpperCase() : letter.toLowerCase(),
    );
}

export async function expandParameter(
  shell: Bash,
  parameter: Parameter,
  words: WordExpander,
): Promise<Expansion> {
  const { prefix, operator, operand = [], second } = parameter;
  let { name } = parameter;
  if (operator === 'bad') fail(`\${${name}}: bad substitution`);
  let index = parameter.index && (await words.text(parameter.index));
  if (prefix === '!') {
    if (index === '@' || index === '*')
      return { values: entriesOf(shell, name).map(([key]) => key), list: index };
    if ((operator === '@' || operator === '*') && operand.length === 0)
      return { values: shell.variables.names().filter((other) => other.startsWith(name)), list: operator };
    [, name = '', index] =
      /^([\w@*#?]+)(?:\[(.*)\])?$/s.exec(lookUp(shell, name, index).values[0] ?? '') ??
      fail(`${name}: invalid indirect expansion`);
  }
  const { values, list } = lookUp(shell, name, index);
  if (operator && /[-=?+]/.test(operator)) {
    const isMissing = values.length === 0 || (operator.startsWith(':') && values.join(' ') === '');
    if (operator.endsWith('+')) return isMissing ? { values: [], list } : { word: operand };
    if (!isMissing) return { values, list };
    if (operator.endsWith('-')) return { word: operand };
    const text = await words.text(operand);
    if (operator.endsWith('?')) await abandon(shell, `${name}: ${text || 'parameter null or not set'}`);
    shell.variables.set(name, text, index && keyOf(shell, name, index));
    return { values: [text] };
  }
  if (values.length === 0 && !list && shell.options.has('nounset'))
    await abandon(shell, `${/^\d/.test(name) ? '$' : ''}${name}: unbound variable`);
  if (prefix === '#')
    return { values: [String(list ? values.length : charactersOf(values[0] ?? '').length)] };
  if (!operator) return { values, list };
  if (operator !== ':') return { values: values.map(await editor(parameter, words)), list };
  if (name === list) values.unshift(shell.name);
  const size = list ? values.length : charactersOf(values[0] ?? '').length;
  const offset = Number(calculate(shell, await words.text(operand)));
  const length = second ? Number(calculate(shell, await words.text(second))) : size;
  const start = offset < -size ? size : offset < 0 ? size + offset : offset;
  const end = length < 0 ? length : start + length;
  return { values: list ? values.slice(start, end) : [sliceCharacters(values[0] ?? '', start, end)], list };
}
