import fc from 'fast-check';
import { expect, test } from 'vitest';
import { likeMatcher } from './like.ts';

const made = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 7 });

test('every short cut agrees with a plain regular expression', () => {
  fc.assert(
    fc.property(made('a', 'b', '%', '%', '_'), made('a', 'b', '\n', '🐝'), (pattern, text) => {
      const plain = new RegExp(`^${pattern.replaceAll('%', '.*').replaceAll('_', '.')}$`, 'su');
      return likeMatcher(pattern)(text) === plain.test(text);
    }),
    { seed: 1, numRuns: 5000 },
  );
});

test('a backslash escapes only % and _', () => {
  expect(likeMatcher('1\\%\\_\\.')('1%_\\.')).toBe(true);
  expect(likeMatcher('1\\%')('10')).toBe(false);
});
