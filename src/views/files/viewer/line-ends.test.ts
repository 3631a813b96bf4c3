import fc from 'fast-check';
import { expect, it } from 'vitest';
import { withLineEndsOf, withPlainLineEnds } from './line-ends.ts';

it.each([
  ['a\r\nb\nc\rd', 'a\nB\nc\nd', 'a\r\nB\nc\rd'],
  ['a\r\nb\nc\n', 'a\nnew\nb\nc\n', 'a\r\nnew\r\nb\nc\n'],
  ['a\r\nb\nc\r\n', 'A\nB\nC\n', 'A\r\nB\nC\r\n'],
  ['a\r\nb\r\n', 'a\nb\nc\n', 'a\r\nb\r\nc\r\n'],
  ['a\rb\n\nc', 'a\n\nc', 'a\r\r\nc'],
  ['', 'a\nb', 'a\nb'],
])('saves %j, edited to %j, as %j', (original, edited, saved) => {
  expect(withLineEndsOf(original, edited)).toBe(saved);
});

it('leaves the bytes of every line that was not touched', () => {
  const anyLine = fc.tuple(
    fc.constantFrom('\n', '\r\n', '\r'),
    fc.constantFrom('keep', 'keep', 'change', 'delete', 'add'),
  );
  const property = fc.property(fc.array(anyLine), (lines) => {
    const original = lines.map(([end], n) => `<${n}>${end}`).join('');
    const edits = (n: number) => ({ keep: `<${n}>\n`, change: `${n}\n`, delete: '', add: `new\n<${n}>\n` });
    const edited = lines.map(([, edit], n) => edits(n)[edit]).join('');
    const saved = withLineEndsOf(original, edited);
    expect(withPlainLineEnds(saved)).toBe(edited);
    for (const [, n, end] of saved.matchAll(/<(\d+)>(\r\n|\r|\n)/g)) expect(end).toBe(lines[Number(n)]![0]);
  });
  fc.assert(property, { seed: 3, numRuns: 500 });
});
