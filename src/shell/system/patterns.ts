import { fail } from './failure.ts';

// POSIX's regular expressions and the shell's wildcards, translated to JavaScript's regular expressions.

const CLASSES: Record<string, string> = {
  alpha: String.raw`\p{L}`,
  digit: '0-9',
  alnum: String.raw`\p{L}0-9`,
  upper: String.raw`\p{Lu}`,
  lower: String.raw`\p{Ll}`,
  space: String.raw` \t-\r`,
  blank: String.raw` \t`,
  punct: String.raw`!-\/:-@\[-\x60\{-~`,
  print: String.raw` -~\xa0-\ud7ff\ue000-\u{10ffff}`,
  graph: String.raw`!-~\xa1-\ud7ff\ue000-\u{10ffff}`,
  cntrl: String.raw`\0-\x1f\x7f`,
  xdigit: '0-9A-Fa-f',
  ascii: String.raw`\0-\x7f`,
};

export const WORD_CHARACTER = String.raw`[\p{L}\p{N}_]`;
const WORD_START = `(?<!${WORD_CHARACTER})(?=${WORD_CHARACTER})`;
const WORD_END = `(?<=${WORD_CHARACTER})(?!${WORD_CHARACTER})`;

const GNU_ESCAPES: Record<string, string> = {
  w: WORD_CHARACTER,
  W: String.raw`[^\p{L}\p{N}_]`,
  s: `[${CLASSES.space}]`,
  S: `[^${CLASSES.space}]`,
  '<': WORD_START,
  '>': WORD_END,
  b: `(?:${WORD_START}|${WORD_END})`,
  y: `(?:${WORD_START}|${WORD_END})`,
  B: `(?!${WORD_START}|${WORD_END})`,
  '`': '^',
  "'": '$',
};

export function literalPattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}

export function classPattern(name: string): string {
  return CLASSES[name] ?? fail(`invalid character class: ${name}`);
}

function bracket(text: string, hasEscapes: boolean): string {
  const isNegated = /^\[[!^]/.test(text) && (text[1] === '^' || hasEscapes);
  const items = text
    .slice(isNegated ? 2 : 1, -1)
    .replace(
      hasEscapes ? /\[:(\w+):\]|\\?(.)/gsu : /\[:(\w+):\]|(.)/gsu,
      (item, name?: string, character = '') => {
        if (name) return classPattern(name);
        return item === '-' ? item : `\\u{${character.codePointAt(0)!.toString(16)}}`;
      },
    );
  return `[${isNegated ? '^' : ''}${items.replace(/^-|-$/g, '\\-')}]`;
}

const TOKEN = /\[\^?\]?(?:\[:\w+:\]|[^\]])*\]|\\?\{\d*,?\d*\\?\}|\\.|./gsu;
const AWK_TOKEN = /\[\^?\]?(?:\[:\w+:\]|\\.|[^\]])*\]|\{\d*,?\d*\}|\\.|./gsu;

/** In `basic` expressions, `+ ? | ( ) { }` are operators only after a backslash. `awk` has escapes within brackets. */
export function posixPattern(pattern: string, syntax: 'basic' | 'extended' | 'awk'): string {
  const tokens: string[] = pattern.match(syntax === 'awk' ? AWK_TOKEN : TOKEN) ?? [];
  const isBasic = syntax === 'basic';
  const operatorOf = (token = ''): string | undefined => {
    if (/^\\?[+?|()]$|^\\?\{.+\}$/.test(token))
      return token.startsWith('\\') === isBasic ? token.replaceAll('\\', '') : undefined;
    return /^[*^$.]$/.test(token) ? token : undefined;
  };
  let source = '';
  let previous: string | undefined = '(';
  for (const [at, token] of tokens.entries()) {
    let operator = operatorOf(token);
    const isFirst = previous === '(' || previous === '|';
    const isRepeat = /^[*+?{]/.test(operator ?? '');
    if (isRepeat && (isFirst || previous === '^')) operator = undefined;
    if (isBasic && operator === '^' && !isFirst) operator = undefined;
    if (
      isBasic &&
      operator === '$' &&
      at < tokens.length - 1 &&
      !/[|)]/.test(operatorOf(tokens[at + 1]) ?? '')
    )
      operator = undefined;
    // JavaScript would take a second repeat for a lazy one.
    if (operator && isRepeat && /^[*+?]/.test(previous ?? ''))
      source = source.slice(0, -1) + (operator === previous ? operator : '*');
    else if (operator) source += operator.replace('{,', '{0,');
    else if (token === '[') fail(`unmatched [ in the regular expression ${pattern}`);
    else if (token.startsWith('['))
      source += bracket(syntax === 'awk' ? token.replace(/^\[!/, '[\\!') : token, syntax === 'awk');
    else if (/^\\[1-9]$/.test(token)) source += `(?:${token})`;
    else
      source +=
        (token.startsWith('\\') ? GNU_ESCAPES[token.slice(1)] : undefined) ??
        literalPattern(token.replace(/\\(.)/gsu, '$1'));
    previous = operator;
  }
  return source;
}

export function compilePattern(source: string, flags = ''): RegExp {
  try {
    return new RegExp(source, `su${flags}`);
  } catch (error) {
    return fail(`invalid regular expression: ${(error as Error).message.split(': ').at(-1)}`);
  }
}

const WILDCARD_TOKEN = /\[[!^]?\]?(?:\[:\w+:\]|\\.|[^\]])+\]|[?*+@!]\(|\*+(?!\()|\\?./gsu;

/** A backslash makes the next character stand for itself. */
export function wildcardPattern(wildcard: string): string {
  const groups: string[] = [];
  const tokens: string[] = wildcard.match(WILDCARD_TOKEN) ?? [];
  const parts = tokens.map((token, at) => {
    if (/^[?*+@!]\($/.test(token)) return groups.push(token[0]!) && (token === '!(' ? '(?!(?:' : '(?:');
    if (token === '|' && groups.length > 0) return token;
    if (token === ')' && groups.length > 0) {
      const kind = groups.pop()!;
      return kind === '!'
        ? `)${wildcardPattern(tokens.slice(at + 1).join(''))}$).*`
        : `)${kind.replace('@', '')}`;
    }
    if (token.startsWith('*')) return '.*';
    if (token === '?') return '.';
    return /^\[./s.test(token) ? bracket(token, true) : literalPattern(token.replace(/^\\(?=.)/s, ''));
  });
  return groups.length > 0 ? literalPattern(wildcard) : parts.join('');
}

export function wildcardMatcher(wildcard: string, flags = ''): RegExp {
  try {
    return new RegExp(`^(?:${wildcardPattern(wildcard)})$`, `su${flags}`);
  } catch {
    // A range that runs backwards, as in [z-a], matches nothing.
    return /(?!)/;
  }
}

export function literalWildcard(text: string): string {
  return text.replace(/[\\*?[\]()|!^-]/g, '\\$&');
}
