import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitScript } from '../engine/language.ts';
import { CHART_KINDS, type Cell, type Notebook, SUMMARIES } from './notebook.ts';
import { parseNotebook } from './parse.ts';
import { printNotebook } from './print.ts';
import { runUnderHive } from './testing/hive-f.ts';

const RECORDED = readFileSync(new URL('testing/version-1/honey.hql', import.meta.url), 'utf8');

const AWKWARD = [
  ';|\n|\n|\n;|\n\n| |\t|\'|"|`|’|\\|\\;|--|-- |/*|*/|$$|${x}',
  '%% text|-- %% query|\n-- %% text\n|\n--%%% QUERY {}|-- title: x|-- variable: 1|#|!ls',
  'SELECT 1|SET a=1|USE b;|hive> |;\nOK\n|é|🐝|\u2028|\u00a0|\ufeff|=|{',
].flatMap((pieces) => pieces.split('|'));
const awkward = fc.array(fc.constantFrom(...AWKWARD), { maxLength: 7 }).map((parts) => parts.join(''));
const column = fc.oneof(awkward, fc.nat(9));
const chart = fc.record(
  {
    kind: fc.constantFrom(...CHART_KINDS),
    x: column,
    y: column,
    series: column,
    summary: fc.constantFrom(...SUMMARIES),
  },
  { requiredKeys: ['kind', 'x', 'summary'] },
);
const cell = fc.record(
  { kind: fc.constantFrom('text', 'query'), text: awkward, chart },
  { requiredKeys: ['kind', 'text'] },
);
const notebook = fc.record({
  title: awkward,
  database: fc.constantFrom('default', 'shop', 'select', '2024_a'),
  variables: fc.array(fc.tuple(fc.constantFrom('x', 'a.b-c', 'hiveconf:x'), awkward), { maxLength: 3 }),
  cells: fc.array(cell, { maxLength: 5 }),
});

const notebookOf = (...cells: Cell[]): Notebook => ({
  title: 'T',
  database: 'default',
  variables: [],
  cells,
});
const query = (text: string): Cell => ({ kind: 'query', text });
const prose = (text: string): Cell => ({ kind: 'text', text });
const statementsOf = (script: string) => splitScript(script).map(({ text }) => text);

test('a notebook survives a round trip through its file, also with Windows line ends', () => {
  fc.assert(
    fc.property(notebook, (written) => {
      const file = printNotebook(written);
      expect(parseNotebook(file)).toEqual(written);
      expect(parseNotebook(file.replaceAll('\n', '\r\n'))).toEqual(written);
    }),
    { seed: 20, numRuns: 1000 },
  );
});

test('whatever a cell holds, the file runs the cells after it, and no text', () => {
  fc.assert(
    fc.property(notebook, awkward, (written, text) => {
      const file = printNotebook({
        ...written,
        cells: [...written.cells, prose(`${text}; DROP`), query('SELECT 2')],
      });
      expect(statementsOf(file).at(-1)).toBe('SELECT 2');
      expect(statementsOf(file).join()).not.toContain('DROP');
    }),
    { seed: 21, numRuns: 1000 },
  );
});

test('the recording of format 1 opens, is written again as it was, and runs under hive -f', async () => {
  const read = parseNotebook(RECORDED);
  expect(read).toMatchObject({
    title: 'Honey by apiary',
    database: 'farm',
    variables: [
      ['year', '2024'],
      ['mark', 'a;b'],
    ],
    cells: [
      prose("# Honey\n\nIt's weighed in kg; `${year}` is the season.\n%% query"),
      { kind: 'query' },
      { text: expect.stringMatching(/semicolon$/), chart: { kind: 'bar', x: 'apiary', y: 1 } },
      query("hive> SELECT '${mark}';\nOK\na;b"),
    ],
  });
  expect(printNotebook(read)).toBe(RECORDED);
  expect(await runUnderHive(RECORDED, 'CREATE DATABASE farm')).toBe('hill\t42\nriver\t25\na;b\n');
});

test('hive -f stops at a cell with an open quote, which takes nothing of the text after it', async () => {
  const file = printNotebook(
    notebookOf(query('SELECT 1'), query("SELECT 'a"), prose("it's; SELECT 2;"), query('SELECT 3')),
  );
  expect(await runUnderHive(file)).toMatch(/^1\nFAILED: ParseException[^]*[^3]\n$/);
});

test('a change to one cell changes only its lines', () => {
  const lines = (text: string) => printNotebook(notebookOf(prose('a'), query(text), prose('b'))).split('\n');
  const before = lines('SELECT 1;');
  expect(lines('SELECT 2;').filter((line, at) => line !== before[at])).toEqual(['SELECT 2;']);
});

test('statements that were added by hand among the comments become query cells', () => {
  const file =
    '-- Skep notebook, format 1\nuse shop;\nSET hive.x=1;\n\n-- %% text\n--a\n\n-- b\n\nSELECT 1;\n-- %% query\nSELECT 2';
  expect(parseNotebook(file, 'By hand')).toEqual({
    ...notebookOf(query('SET hive.x=1;'), prose('a\n\nb'), query('SELECT 1;'), query('SELECT 2')),
    title: 'By hand',
    database: 'shop',
  });
});

test.each([
  ['SELECT 1', 'starts with the line'],
  ['-- Skep notebook, format 2\n', 'Update Skep'],
  ['-- Skep notebook, format 1\n\n-- %% query {"chart":\nSELECT 1', 'Line 3 is damaged'],
])('%j is refused', (file, message) => expect(() => parseNotebook(file)).toThrow(message));
