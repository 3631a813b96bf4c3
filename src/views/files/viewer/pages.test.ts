import { expect, it } from 'vitest';
import { hexDump, PAGE_BYTES, pageCount, readPage } from './pages.ts';

async function pagesOf(text: string) {
  const bytes = new TextEncoder().encode(text);
  const read = async (start: number, end: number) => bytes.slice(start, end);
  const pages = await Promise.all(
    Array.from({ length: pageCount(bytes.length) }, (_, index) => readPage(read, bytes.length, index)),
  );
  return pages.map((page) => new TextDecoder('utf-8', { fatal: true }).decode(page.bytes));
}

it('breaks pages between lines', async () => {
  const text = 'a line of text, with é in it\n'.repeat(5000);
  const pages = await pagesOf(text);
  expect(pages.join('')).toBe(text);
  expect(pages.filter((page) => !page.endsWith('\n'))).toEqual([]);
});

it.each([
  ['one long line of wide characters', `a${'🐝'.repeat(PAGE_BYTES)}`],
  ['a last line that crosses a page', `${'x'.repeat(PAGE_BYTES + 5)}\n`],
  ['exactly one page', 'x'.repeat(PAGE_BYTES)],
])('shows all of %s, on no empty page', async (_, text) => {
  const pages = await pagesOf(text);
  expect(pages.join('')).toBe(text);
  expect(pages).not.toContain('');
});

it('dumps bytes with their offsets', () => {
  expect(hexDump({ offset: 32, bytes: new Uint8Array([0x4f, 0, 0xff]) })).toBe(
    `00000020  ${'4f 00 ff'.padEnd(47)}  |O..|`,
  );
});
