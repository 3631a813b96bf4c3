/** One character in JavaScript's syntax, safe inside and outside brackets. */
export function literalSource(character: string): string {
  return /^\w$/.test(character) ? character : `\\u{${character.codePointAt(0)!.toString(16)}}`;
}

/** Java's `\d` and its like, as the inside of brackets. They know only ASCII, unlike JavaScript's `\s`. */
export const ESCAPED_SETS = new Map([
  ['d', '0-9'],
  ['w', '\\w'],
  ['s', ' \\t-\\r'],
  ['h', ' \\t\\xa0\\u1680\\u180e\\u2000-\\u200a\\u202f\\u205f\\u3000'],
  ['v', '\\n-\\r\\x85\\u2028\\u2029'],
]);

/** What the escapes and the commonest POSIX names mean after `(?U)`. */
export const UNICODE_SETS = new Map(
  Object.entries({
    d: '\\p{Nd}',
    w: '\\p{Alphabetic}\\p{M}\\p{Nd}\\p{Pc}\\p{Join_Control}',
    s: '\\p{White_Space}',
    Lower: '\\p{Lowercase}',
    Upper: '\\p{Uppercase}',
    Alpha: '\\p{Alphabetic}',
    Digit: '\\p{Nd}',
    Alnum: '\\p{Alphabetic}\\p{Nd}',
    Punct: '\\p{P}',
    Space: '\\p{White_Space}',
  }),
);

const NAMED_SETS = new Map(
  Object.entries({
    Lower: 'a-z',
    Upper: 'A-Z',
    ASCII: '\\x00-\\x7f',
    Alpha: 'a-zA-Z',
    Digit: '0-9',
    Alnum: 'a-zA-Z0-9',
    Punct: '!-\\/:-@\\[-`\\{-~',
    Graph: '!-~',
    Print: ' -~',
    Blank: ' \\t',
    Cntrl: '\\x00-\\x1f\\x7f',
    XDigit: '0-9a-fA-F',
    Space: ' \\t-\\r',
    javaLowerCase: '\\p{Lowercase}',
    javaUpperCase: '\\p{Uppercase}',
    javaLetter: '\\p{L}',
    javaDigit: '\\p{Nd}',
    javaLetterOrDigit: '\\p{L}\\p{Nd}',
    javaWhitespace: '\\p{White_Space}',
    IsDigit: '\\p{Nd}',
    IsWhiteSpace: '\\p{White_Space}',
    InBasicLatin: '\\x00-\\x7f',
    InCombiningDiacriticalMarks: '\\u0300-\\u036f',
    InCJKUnifiedIdeographs: '\\u4e00-\\u9fff',
  }),
);

/** The inside of brackets for `\p{name}`; undefined if there is no such set. */
export function namedSet(name: string): string | undefined {
  const bare = name.replace(/^(?:Is|In|sc=|script=|gc=|general_category=)/, '');
  const candidates = [`\\p{${bare}}`, `\\p{Script=${bare}}`];
  return NAMED_SETS.get(name) ?? candidates.find(isKnownProperty);
}

function isKnownProperty(source: string): boolean {
  try {
    return Boolean(new RegExp(source, 'u'));
  } catch {
    return false;
  }
}

/** The other case of the ASCII letters from `low` to `high`, as the inside of brackets. */
export function otherCaseOfRange(low: number, high: number): string {
  let source = '';
  for (const first of [65, 97]) {
    const [from, to] = [Math.max(low, first), Math.min(high, first + 25)];
    if (from <= to) source += `${String.fromCharCode(from ^ 32)}-${String.fromCharCode(to ^ 32)}`;
  }
  return source;
}
