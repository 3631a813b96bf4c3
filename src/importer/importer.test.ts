import { describe, expect, test } from 'vitest';
import { Importer, importTable } from './importer.ts';
import { freshSession, imported, workbook } from './testing/imported.ts';

describe('JSON', () => {
  const records = [
    '{"id": 9007199254740993, "tags": ["a"], "at": {"Lat": 1.5}, "note": ""}',
    '{"id": 2, "tags": [], "at": null, "late": true, "note": "]\\",\\\\"}',
  ];
  test.each([
    records.join('\r\n'),
    `[\n${records.join(',\n')}\n]`,
    `{"count": 2, "page": {"rows": [${records.join()}]}}`,
  ])('%s', async (json) => {
    expect(await imported(json)).toMatchObject({
      columns: [
        'id bigint',
        'tags array<string>',
        'at struct<lat:decimal(10,1)>',
        'note string',
        'late boolean',
      ],
      rows: [
        ['9007199254740993', '["a"]', '{"lat":1.5}', '', null],
        ['2', '[]', null, ']",\\', 'true'],
      ],
    });
  });

  test.each([
    '[["a", "b"], [1.234, "x"], [2, null]]',
    '{"a": [1.234, 2], "b": ["x", null]}',
    '{"a": {"0": 1.234, "1": 2}, "b": {"0": "x", "1": null}}',
    '{"columns": ["a", "b"], "index": [0, 1], "data": [[1.234, "x"], [2, null]]}',
  ])('%s has two rows', async (json) => {
    expect(await imported(json)).toMatchObject({
      columns: ['a decimal(10,3)', 'b string'],
      rows: [
        ['1.234', 'x'],
        ['2.000', null],
      ],
    });
  });

  test('records under their keys are rows, unless the whole is asked for', async () => {
    const json = '{"u1": {"n": 1}, "u2": {"n": 2}}';
    expect((await imported(json)).rows).toEqual([
      ['u1', '1'],
      ['u2', '2'],
    ]);
    expect((await imported(json, { part: '$' })).rows).toEqual([['{"n":1}', '{"n":2}']]);
  });

  test('values of different kinds stay JSON', async () => {
    expect((await imported('{"a": [1.50]}\n{"a": "x"}')).rows).toEqual([['[1.50]'], ['x']]);
  });

  test('a fault is named with its line', async () => {
    await expect(imported('{"a": 1}\n{"a": 2,}\n')).rejects.toThrow('from line 2 is not valid');
    await expect(imported('[{"a": 1},\n{"a": 2}')).rejects.toThrow('ends before the array does');
  });
});

test('XML gives a row for each repeated element', async () => {
  const xml = `<?xml version="1.0"?><shop><title>Books</title>
    <book id="1"><name>A &amp; B</name><tag>x</tag><tag>y</tag></book>
    <book id="2"><name><![CDATA[<C>]]></name><tag>z</tag><price>2.5</price></book></shop>`;
  expect(await imported(xml)).toMatchObject({
    columns: ['id int', 'name string', 'tag array<string>', 'price decimal(10,1)'],
    rows: [
      ['1', 'A & B', '["x","y"]', null],
      ['2', '<C>', '["z"]', '2.5'],
    ],
  });
});

test('a workbook keeps its dates, and asks which sheet', async () => {
  const data = workbook({
    First: [
      ['a', 'b'],
      [1, 2],
    ],
    Second: [
      ['Report'],
      [],
      ['day', 'moment', 'sum', 'code'],
      [{ days: 45_292 }, { days: 45_292 + 19 / 48 }, 0.1 + 0.2, '007'],
    ],
  });
  await expect(imported(data)).rejects.toThrow(/part: "First".*part: "Second"/);
  expect((await imported(data, { part: 'Second' })).rows).toEqual([
    ['2024-01-01', '2024-01-01 09:30:00', '0.3', '007'],
  ]);
});

test("a workbook's numbers do not follow the decimal commas of its text, and hours pass 24", async () => {
  const data = workbook({
    Sheet: [
      ['n', 'typed', 'spent'],
      [1.234, '1,5', { days: 1.25 }],
    ],
  });
  expect((await imported(data)).rows).toEqual([['1.234', '1.5', '30:00:00']]);
});

test("a workbook's codes keep the zeros that their format gives them", async () => {
  const data = workbook({
    Plain: [
      ['zip', 'n'],
      [501, 7],
    ],
    Padded: [['zip', 'n'], [{ zip: 501 }, 7], [], [{ zip: 90_210 }, 8]],
  });
  expect(await imported(data, { part: 'Padded' })).toMatchObject({
    columns: ['zip string', 'n int'],
    rows: [
      ['00501', '7'],
      ['90210', '8'],
    ],
    messages: expect.stringContaining('501 in row 2 is "00501"'),
  });
  expect(await imported(data, { part: 'Plain' })).toMatchObject({ rows: [['501', '7']], notes: [] });
});

test.each(['ORC', 'PARQUET', 'AVRO'])('%s keeps its own types', async (format) => {
  const { workspace, session } = await freshSession();
  await session.execute(
    `create table s stored as ${format} as select 1.50 as price, array(1, 2) as list, 7 as n`,
  );
  const data = await workspace.readFile('/user/hive/warehouse/s/000000_0');
  const { columns, rows } = await imported(data, {
    columns: [undefined, undefined, { name: 'Seven', type: 'string' }],
  });
  expect(columns).toEqual([expect.stringMatching(/^price decimal/), 'list array<int>', 'seven string']);
  expect(rows).toEqual([[expect.stringMatching(/^1\.50?$/), '[1,2]', '7']]);
});

test('an import that fails or is stopped leaves nothing', async () => {
  const { workspace, session } = await freshSession();
  await workspace.writeFile('/tmp/a.csv', `n\n${'1\n'.repeat(140_000)}x\n`);
  const request = { path: '/tmp/a.csv', table: 't' };
  await expect(importTable(session, { ...request, columns: [{ type: 'int' }] })).rejects.toThrow(
    'line 140002',
  );

  const importer = new Importer(session);
  const upload = { id: 'a', source: request.path, options: {} };
  await importer.inspect(upload);
  const stop = new AbortController();
  await expect(
    importer.create(upload, 't', { signal: stop.signal, onProgress: () => stop.abort() }),
  ).rejects.toThrow('cancelled');
  expect((await session.execute('show tables')).rowCount).toBe(0);
  await expect(workspace.readFile('/user/hive/warehouse/t/000000_0')).rejects.toThrow();
});

test('neither a table nor the files in its way are replaced', async () => {
  const { workspace, session } = await freshSession();
  await workspace.writeFile('/user/hive/warehouse/u/a.csv', 'n\n1\n');
  const path = '/user/hive/warehouse/u/a.csv';
  await importTable(session, { path, table: 't' });
  await expect(importTable(session, { path, table: 't' })).rejects.toThrow('already exists');
  await expect(importTable(session, { path, table: 'u' })).rejects.toThrow('already holds files');
});

test('a heading stays text in the comment, and a misspelt option is refused', async () => {
  const { workspace, session } = await freshSession();
  await workspace.writeFile('/tmp/a.csv', "It's ${user.name}\n1\n");
  await importTable(session, { path: '/tmp/a.csv', table: 't' });
  expect(await (await session.execute('describe t')).textRows()).toEqual([
    ['it_s_user_name', 'int', "It's ${user.name}"],
  ]);
  await expect(imported('a\n1\n', { dayFirst: true } as object)).rejects.toThrow(
    'the option dayFirst is wrong',
  );
  await expect(imported('a\n1\n', { columns: ['n'] } as object)).rejects.toThrow('columns.0 is wrong');
});
