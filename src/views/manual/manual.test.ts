import { existsSync, readdirSync } from 'node:fs';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { expect, test } from 'vitest';
import { PAGES, pathOfLink, pictureAt } from './pages.ts';
import { searchManual } from './search.ts';
import { sectionsOf } from './sections.ts';

const nodesIn = (node) => [node, ...(node.children ?? []).flatMap(nodesIn)];

test('every file of docs/ is a page', () => {
  const files = readdirSync('docs').filter((name) => name.endsWith('.md'));
  expect(PAGES.map(({ name }) => `${name}.md`).sort()).toEqual(files.sort());
});

test.each(PAGES.map((page) => [page.name, page]))(
  'the headings, links and pictures of %s are found',
  (_, page) => {
    const paths = new Set(PAGES.flatMap(sectionsOf).map(({ path }) => path));
    const nodes = nodesIn(fromMarkdown(page.markdown));
    const isFound = ({ type, url }) => {
      if (type === 'image') return pictureAt(url);
      const path = pathOfLink(url, page);
      return path ? paths.has(path) : url.startsWith('https://') || existsSync(`docs/${url.split('#')[0]}`);
    };
    expect(nodes.filter((node) => node.url && !isFound(node)).map(({ url }) => url)).toEqual([]);
    expect(sectionsOf(page).map(({ depth }) => depth)).toEqual(nodes.flatMap(({ depth }) => depth ?? []));
  },
);

test.each([
  ['restore a dropped table', '/workbench/the-trash'],
  ['how do I grade submissions?', '/teaching/5-grade'],
  ['pyhton', '/terminal/python'],
  ['datediff', '/functions/datediff'],
  ['regexp_extr', '/functions/regexp_extract'],
  ['csv with quotes', '/formats'],
  ['partitions', '/hiveql'],
  ['backups', '/reliability/backup-and-restore'],
])('%j finds %s among the first five', (query, path) => {
  expect(searchManual(query, 5).map((hit) => hit.path)).toContainEqual(expect.stringContaining(path));
});

test('an excerpt marks the words, and any text can be sought', () => {
  expect(searchManual('kerberos', 1)[0].excerpt[1]).toBe('Kerberos');
  expect(searchManual('zzzqqq', 5)).toEqual([]);
  for (const query of ['(', '$1 \\', '<=>', 'a+b*[', 'the', '']) searchManual(query, 5);
});
