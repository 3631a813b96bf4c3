import { expect, test } from 'vitest';
import { typeName } from '../../types/type.ts';
import { layoutOf, readRows, writeRows } from '../testing/files.ts';
import { avroFormat } from './format.ts';
import { columnsOfAvroSchema } from './table-schema.ts';

const schemaOf = (...fields) => JSON.stringify({ type: 'record', name: 'row', fields });

function layoutWith(...fields) {
  const literal = schemaOf(...fields);
  return layoutOf(columnsOfAvroSchema(literal), { 'avro.schema.literal': literal });
}

const COLOUR = { name: 'colour', type: { type: 'enum', name: 'Colour', symbols: ['red', 'gold'] } };

test("maps Avro's types to Hive's", () => {
  const columns = columnsOfAvroSchema(
    schemaOf(
      { ...COLOUR, doc: 'Of the honey' },
      { name: 'Again', type: ['null', 'Colour'] },
      { name: 'either', type: ['int', 'null', { type: 'array', items: 'long' }] },
      {
        name: 'cost',
        type: { type: 'fixed', name: 'Cost', size: 4, logicalType: 'decimal', precision: 7, scale: 2 },
      },
    ),
  );
  expect(columns.map(({ name, type }) => `${name} ${typeName(type)}`)).toEqual([
    'colour string',
    'again string',
    'either uniontype<int,array<bigint>>',
    'cost decimal(7,2)',
  ]);
  expect(columns[0].comment).toBe('Of the honey');
});

test.each([
  ['{"type": "record"', 'AvroSerdeException'],
  ['"int"', 'must be of type RECORD'],
  [schemaOf({ name: 'a', type: 'integer' }), '"integer" is not a defined name'],
  [schemaOf({ name: 'a b', type: 'int' }), 'Illegal character'],
  [schemaOf({ name: 'a', type: ['int', 'int'] }), 'Duplicate in union'],
  [schemaOf({ name: 'next', type: ['null', 'row'] }), 'Recursive schemas'],
])('refuses the schema %s', (text, message) => {
  expect(() => columnsOfAvroSchema(text)).toThrow(message);
});

test('refuses a short schema that stands for billions of fields', () => {
  let type = { type: 'fixed', name: 'T0', size: 1 };
  for (let level = 1; level < 40; level++) {
    type = {
      type: 'record',
      name: `T${level}`,
      fields: [
        { name: 'a', type },
        { name: 'b', type: type.name },
      ],
    };
  }
  expect(() => columnsOfAvroSchema(JSON.stringify(type))).toThrow('more than 100000 fields');
});

test('gives the entries of a map in the order of a Java HashMap', async () => {
  const layout = layoutOf('m:map<string,int>');
  const file = await writeRows(avroFormat, layout, [[new Map(['z', 'b', 'k', 'a'].map((key) => [key, 0]))]]);
  const [[map]] = await readRows(avroFormat, layout, file);
  expect([...map.keys()]).toEqual(['a', 'b', 'z', 'k']);
});

test('resolves an old file against a new schema', async () => {
  const inner = (...fields) => ({ name: 'inner', type: { type: 'record', name: 'Inner', fields } });
  const old = layoutWith(
    { name: 'n', type: 'int' },
    { name: 'dropped', type: 'bytes' },
    COLOUR,
    inner({ name: 'x', type: 'float' }),
  );
  const file = await writeRows(avroFormat, old, [[3, Uint8Array.of(1), 'gold', [0.5]]]);
  const current = layoutWith(
    inner(
      { name: 'tags', type: { type: 'map', values: 'int' }, default: { a: 1 } },
      { name: 'x', type: 'double' },
    ),
    { name: 'amount', aliases: ['n'], type: ['null', 'string', 'long'] },
    { name: 'added', type: 'string', default: 'unknown' },
    COLOUR,
  );
  expect(await readRows(avroFormat, current, file)).toEqual([
    [[new Map([['a', 1]]), 0.5], [1, 3], 'unknown', 'gold'],
  ]);
});

test('names what cannot be resolved', async () => {
  const file = await writeRows(avroFormat, layoutOf('n:string'), [['one']]);
  await expect(readRows(avroFormat, layoutOf('n:int'), file)).rejects.toThrow(
    'holds string where the table has int',
  );
  await expect(readRows(avroFormat, layoutWith({ name: 'm', type: 'int' }), file)).rejects.toThrow(
    'lacks the field m',
  );
});

test('refuses values that the schema forbids', async () => {
  await expect(writeRows(avroFormat, layoutWith(COLOUR), [['blue']])).rejects.toThrow(
    "colour has no symbol 'blue'",
  );
  await expect(writeRows(avroFormat, layoutWith(COLOUR), [[null]])).rejects.toThrow('colour cannot be NULL');
});
