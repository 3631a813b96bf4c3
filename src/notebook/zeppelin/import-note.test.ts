import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { printNotebook } from '../print.ts';
import { looksLikeNotebook } from '../signature.ts';
import { runUnderHive } from '../testing/hive-f.ts';
import { importNote } from './import-note.ts';

const NOTE = readFileSync(new URL('../testing/zeppelin-note.json', import.meta.url), 'utf8');

function imported(paragraph: object, note: object = {}) {
  const { notebook, remarks } = importNote(JSON.stringify({ paragraphs: [paragraph], ...note }), 'File');
  return { ...notebook.cells[0], variables: notebook.variables, remarks };
}

test('a note imports and runs', async () => {
  const { notebook, remarks } = importNote(NOTE, 'File');
  expect(notebook.title).toBe('Hives');
  expect(notebook.cells.map(({ kind }) => kind).join()).toBe('text,text,query,query,text,query');
  expect(notebook.cells[3]!.chart).toEqual({ kind: 'bar', x: 'site', y: 'frames', summary: 'average' });
  expect(notebook.cells[4]!.text).toContain("print(spark.table('hives').count())");
  expect(remarks).toEqual(['Kept as text, and not run: 1 paragraph for %pyspark.']);
  expect(await runUnderHive(printNotebook(notebook))).toBe('hill\t14\nriver\t8\n1\n');
});

test.each([
  '%hive\n',
  '%hive(default) ',
  '%jdbc(hive)\r\n',
  '%jdbc(db=hive)\n',
  ' \n%sql \n',
  '%spark.sql\n',
  '%livy2.sql ',
  '%Hive\n',
  '%hive.hql\n',
  '%jdbc\n',
  '',
])('%j starts a query', (directive) =>
  expect(imported({ text: `${directive}SELECT 1` })).toMatchObject({ kind: 'query', text: 'SELECT 1' }),
);

test.each([
  '%jdbc(phoenix)\nSELECT 1',
  '%mysql\nSELECT 1',
  '%angular\n<b>```</b>',
  'val a = 1',
  '%sh\nhdfs dfs -cat a | wc',
])('%j is kept as text, and that is said', (text) => {
  const cell = imported({ text });
  expect(cell).toMatchObject({ kind: 'text', remarks: [expect.stringContaining('Kept as text')] });
  expect(cell.text).toContain(`\`\n${text.split('\n').at(-1)}\n\``);
});

test('a paragraph without an interpreter has the default of its note', () => {
  expect(imported({ text: 'a b' }, { defaultInterpreterGroup: 'md' })).toMatchObject({
    kind: 'text',
    text: 'a b',
  });
  expect(imported({ text: 'FROM t SELECT a' }, { defaultInterpreterGroup: 'hive' }).kind).toBe('query');
  expect(imported({ text: 'val a = 1' }, { defaultInterpreterGroup: 'spark' }).text).toContain('%spark');
});

test('a disabled paragraph does not become a cell that Run All would run', () => {
  expect(imported({ text: '%hive DROP TABLE t', config: { enabled: false } }).kind).toBe('text');
});

test('a shell paragraph of plain HDFS commands becomes dfs statements', () => {
  expect(imported({ text: '%sh\n# look\nhdfs dfs -mkdir -p /a\nhadoop fs -ls /a' }).text).toBe(
    '-- look\ndfs -mkdir -p /a;\ndfs -ls /a;',
  );
});

test.each([
  ['${a=1} ${a}', {}, '${a} ${a}', [['a', '1']]],
  ['${a} ${a=1}', {}, '${a} ${a}', [['a', '1']]],
  ['${max age(Oldest)=3}', { 'max age': 40 }, '${max_age}', [['max_age', '40']]],
  ['${a=x,x|y(Why)}', {}, '${a}', [['a', 'x']]],
  ['${checkbox( or ):a=x|y,x|y|z}', {}, '${a}', [['a', 'x or y']]],
  ['${checkbox:a=x,x|y|z}', { a: ['y', 'z'] }, '${a}', [['a', 'y,z']]],
  ['${password:a}', { a: 'secret' }, '${a}', []],
  [
    '$${n=1} ${n=2}',
    {},
    '${n} ${n_2}',
    [
      ['n', '7'],
      ['n_2', '2'],
    ],
  ],
  ['${hiveconf:a} ${hivevar:b}', {}, '${hiveconf:a} ${hivevar:b}', []],
])('the forms %j with %j', (text, params, converted, variables) => {
  expect(imported({ text: `%hive ${text}`, settings: { params } }, { noteParams: { n: '7' } })).toMatchObject(
    { text: converted, variables },
  );
});

test('charts of old and new notes come over, and one that cannot says so', () => {
  const [a, b] = [
    { name: 'a', index: 0 },
    { name: 'count(1)', index: 1, aggr: 'sum' },
  ];
  const withGraph = (graph: object) =>
    imported({ text: '%sql SELECT 1', config: { results: [null, { graph }] } });
  expect(
    imported({ text: '%sql SELECT 1', config: { graph: { mode: 'pieChart', keys: [a], values: [b] } } })
      .chart,
  ).toEqual({ kind: 'pie', x: 'a', y: 1, summary: 'sum' });
  expect(
    withGraph({ mode: 'scatterChart', setting: { scatterChart: { xAxis: a, yAxis: b } } }).chart,
  ).toMatchObject({ kind: 'scatter', x: 'a', y: 1 });
  expect(withGraph({ mode: 'lineChart', keys: [a], values: [{ ...b, aggr: 'count' }] }).chart).toEqual({
    kind: 'line',
    x: 'a',
    summary: 'sum',
  });
  expect(withGraph({ mode: 'lineChart', keys: [a], values: [{ ...b, index: '1' }] }).chart?.y).toBe(1);
  expect(withGraph({ mode: 'lineChart', keys: 'a' }).remarks).toHaveLength(1);
  expect(withGraph({ mode: 'lineChart', keys: [a], values: [b, b] }).remarks).toEqual([
    '1 chart could not be drawn as in Zeppelin.',
  ]);
});

test('what is no note is refused, and data is not taken for one', () => {
  expect(() => importNote(NOTE.slice(0, 300), 'File')).toThrow('is JSON, and this is not');
  expect(() => importNote('{"paragraphs": [{"text": 1}]}', 'File')).toThrow('paragraphs.0.text');
  expect(looksLikeNotebook('note.json', NOTE)).toBe(true);
  expect(looksLikeNotebook('book.json', '{"paragraphs": [{"text": "Once upon a time"}]}')).toBe(false);
});
