import { expect, test } from 'vitest';
import { javaPattern, splitterFor } from './regex.ts';

/** The first match, then Java's groups. */
function find(pattern, text) {
  const { first, groups } = javaPattern(pattern);
  const match = first.exec(text);
  return match && groups.map((group) => match[group]);
}

test.each([
  ['a(?i)b(?-i)c', 'ABc aBC aBc', ['aBc']],
  ['(?i)é', 'É', null],
  ['(?iu)é', 'É', ['É']],
  ['(?i:[a-c]+)d', 'BAD CAd', ['CAd']],
  ['a++a', 'aaa', null],
  ['(?>(a|ab))(c)\\2', 'abcc acc', ['acc', 'a', 'c']],
  ['(?<word>\\w)\\k<word>', 'bee', ['ee', 'e']],
  ['\\Q1+1\\E=', '11= 1+1=', ['1+1=']],
  ['[\\p{Alpha}&&[^aeiou]]+', 'a street', ['str']],
  ['[^a[b]\\D]', 'ab7', ['7']],
  ['[]-]+', 'a]-', [']-']],
  ['[\\w-.]+', ' a-b.c ', ['a-b.c']],
  ['\\s', '\u00a0', null],
  ['\\bf\\b', 'éf', null],
  ['e$', 'bee\n', ['e']],
  ['e\\z', 'bee\n', null],
  ['(?m)^b.*$', 'a\r\nbc\r\nd', ['bc']],
  ['(?s)a.b', 'a\nb', ['a\nb']],
  ['(?x) a  b # both', 'ab', ['ab']],
  ['[\\ud83d\\udc00-\\ud83d\\udfff]', 'a🐝', ['🐝']],
  ['(?U)\\w+\\P{Alpha}', ' été!', ['été!']],
  ['^.$', '🐝', ['🐝']],
  ['\\p{IsGreek}\\x41\\0101\\-}', 'λAA-}', ['λAA-}']],
])('%s in %j', (pattern, text, found) => {
  expect(find(pattern, text)).toEqual(found);
});

test.each(['*', 'a{', '(a', 'a)', '[a', '\\y', 'a\\', '\\p{Nothing}', '[z-a]', '('.repeat(5000)])(
  'refuses what Java refuses %#',
  (pattern) => {
    expect(() => javaPattern(pattern)).toThrow('PatternSyntaxException');
  },
);

test.each([
  ['\\|', '|a||', ['', 'a', '', '']],
  ['(,)\\s*', 'a, b', ['a', 'b']],
  ['', 'a🐝', ['a', '🐝', '']],
  ['.', 'ab', ['', '', '']],
])('splitting by %j', (pattern, text, pieces) => {
  expect(splitterFor(pattern)(text)).toEqual(pieces);
});
