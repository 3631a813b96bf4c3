import { describe, expect, test } from 'vitest';
import { Workspace } from '../engine/running.ts';
import { MemoryStore } from '../engine/store.ts';
import { Importer, importTable } from './importer.ts';
import { freshSession, imported } from './testing/imported.ts';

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

  test('a string stays a string, until a type is chosen', async () => {
    const json =
      '[{"v": "3.10", "d": "2024-01-31", "m": 1, "in": ["07"]}, {"v": "3.1", "m": "2", "in": ["true"]}]';
    expect(await imported(json)).toMatchObject({
      columns: ['v string', 'd string', 'm string', 'in array<string>'],
      rows: [
        ['3.10', '2024-01-31', '1', '["07"]'],
        ['3.1', null, '2', '["true"]'],
      ],
      messages: expect.stringContaining('Choose the type DATE'),
    });
    expect((await imported(json, { columns: [{}, { type: 'date' }] })).columns[1]).toBe('d date');
    expect((await imported(json, { convertText: 'all' })).columns.slice(1, 3)).toEqual(['d date', 'm int']);
  });

  test('NaN and Infinity are numbers, and so is 1E3', async () => {
    const { columns, rows } = await imported('{"a": NaN, "b": "NaN"}\n{"a": -Infinity}\n{"a": 1E3}');
    expect([columns, rows]).toEqual([
      ['a double', 'b string'],
      [
        ['NaN', 'NaN'],
        ['-Infinity', null],
        ['1000.0', null],
      ],
    ]);
    await expect(imported('{"a": NaN1}')).rejects.toThrow('is not valid');
  });

  test('keys that differ only in case keep their own values', async () => {
    expect(await imported('[{"t": 1, "T": 2, "in": {"x": 3, "X": 4}}]')).toMatchObject({
      columns: ['t int', 't_2 int', 'in struct<x:int,x_2:int>'],
      rows: [['1', '2', '{"x":3,"x_2":4}']],
      notes: ['case-twins'],
    });
  });

  test.each(['{"n": {"7": 1, "9": 2}}', '{"columns": ["n"], "index": [7, 9], "data": [[1], [2]]}'])(
    'the row labels of %s are kept',
    async (json) =>
      expect((await imported(json)).rows).toEqual([
        ['7', '1'],
        ['9', '2'],
      ]),
  );

  test('an array of arrays loses no row', async () => {
    const json = '[["a", "n"], ["x", 1], [null, null], ["y", 2], ["Total", 3]]';
    expect((await imported(json)).rows).toHaveLength(4);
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

test.each([
  ['CSV', `a,b\n${'1,x\n'.repeat(100_000)}`],
  ['JSON', '{"a": 1}\n'.repeat(100_000)],
])('a Stop is heard while %s is still being read', async (_, text) => {
  const stop = new AbortController();
  let now = 0;
  const workspace = await Workspace.open({
    store: new MemoryStore(),
    clock: () => (now += 100),
    yieldToHost: async () => stop.abort(),
  });
  const importer = new Importer(await workspace.openSession());
  const request = { id: 'a', source: new File([text], 'a'), options: {} };
  await expect(importer.inspect(request, { signal: stop.signal })).rejects.toThrow('cancelled');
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
