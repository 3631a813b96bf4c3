import fc from 'fast-check';
import { strFromU8, strToU8 } from 'fflate';
import { describe, expect, test } from 'vitest';
import { decodeTexts, encodeTexts } from '../../columns/byte-ranges.ts';
import { valuesOf, vectorOf } from '../../columns/vector.ts';
import { fieldParserFor } from '../../types/parse.ts';
import { parseType } from '../../types/parse-type.ts';
import { printerFor } from '../../types/print.ts';
import { arbitraryTable } from '../testing/arbitrary-tables.ts';
import { layoutOf, readRows, writeRows } from '../testing/files.ts';
import { findLines } from '../text/cut-lines.ts';
import { textFormat } from '../text/text-format.ts';
import { delimitedCodec, multiDelimitedCodec } from './delimited-codec.ts';
import { dialectOf } from './dialect.ts';
import { createFieldDecoder } from './field-decoder.ts';
import { createFieldEncoder } from './field-encoder.ts';

const format = textFormat(delimitedCodec);
const dialect = dialectOf(new Map());
const read = (columns, properties, text) => readRows(format, layoutOf(columns, properties), strToU8(text));
const write = async (columns, properties, rows) =>
  strFromU8(await writeRows(format, layoutOf(columns, properties), rows));

describe('the fast paths agree with the general ones', () => {
  const numeral = fc.oneof(
    fc.stringMatching(/^-?\d{0,19}(\.\d{0,7})?$/),
    fc.stringMatching(/^-?\d{0,3}(\.[059]{0,4})?$/),
    fc.stringMatching(/^[-+.e 019]{0,5}$/),
  );
  const time = fc.stringMatching(
    /^(16|19|20|22)\d\d-[01]\d-[0-3][\dx]([ T][0-2]\d:[0-6]\d:[0-5]\d(\.\d{0,9})?)?$/,
  );
  const word = fc.string({ unit: fc.constantFrom('a', ' ', 'é', '🐝') });

  test.each([
    ...[
      'tinyint',
      'int',
      'bigint',
      'float',
      'double',
      'decimal(4,2)',
      'decimal(9,0)',
      'decimal(18,3)',
      'decimal(38,20)',
    ].map((type) => [type, numeral]),
    ['date', time],
    ['timestamp', time],
    ['char(3)', word],
    ['varchar(3)', word],
  ])('reading %s', (name, text) => {
    const type = parseType(name);
    fc.assert(
      fc.property(fc.array(text, { size: 'medium' }), (texts) => {
        const { vector } = createFieldDecoder(type, dialect)(encodeTexts(texts));
        expect(valuesOf(vector)).toEqual(texts.map((each) => fieldParserFor(type)(each)));
      }),
      { seed: 4, numRuns: 40 },
    );
  });

  test.each([
    ['bigint', fc.maxSafeInteger()],
    ['decimal(38,3)', fc.oneof(fc.maxSafeInteger(), fc.integer({ min: -2000, max: 2000 }))],
    [
      'double',
      fc.oneof(
        fc.double(),
        fc.integer().map((value) => value / 1000),
      ),
    ],
  ])('writing %s', (name, value) => {
    const type = parseType(name);
    fc.assert(
      fc.property(fc.array(fc.option(value), { size: 'medium' }), (values) => {
        const texts = decodeTexts(createFieldEncoder(type, dialect)(vectorOf(type, values)));
        expect(texts).toEqual(values.map((each) => (each === null ? null : printerFor(type)(each))));
      }),
      { seed: 5, numRuns: 40 },
    );
  });

  test('cutting lines and fields in one pass', () => {
    const text = fc.string({
      unit: fc.constantFrom('a', 'bcdefgh', '-', ',', '\x01', '\x0e', 'é', '\n', '\r'),
      size: 'medium',
    });
    fc.assert(
      fc.property(text, fc.constantFrom(',', '1', '-61'), (content, separator) => {
        const decoder = delimitedCodec.createDecoder(
          layoutOf('a:string,b:string,c:string', { 'field.delim': separator }),
        );
        const bytes = strToU8(content);
        const [fast, general] = [
          decoder.decodeLines(bytes, [2, 0]),
          decoder.decode(findLines(bytes), [2, 0]),
        ];
        expect(fast.vectors.map(valuesOf)).toEqual(general.vectors.map(valuesOf));
        expect(fast.findings).toEqual(general.findings);
      }),
      { seed: 6 },
    );
  });
});

test('every primitive value survives being written and read', async () => {
  await fc.assert(
    fc.asyncProperty(arbitraryTable({ textual: true }), async ({ columns, rows }) => {
      const layout = layoutOf(columns, { 'field.delim': 'a', 'escape.delim': '\\' });
      // Base64 and `false` may hold that delimiter, and only text is escaped.
      const safe = columns.some(({ type }) => ['binary', 'boolean', 'float', 'double'].includes(type.kind))
        ? layoutOf(columns)
        : layout;
      expect(await readRows(format, safe, await writeRows(format, safe, rows))).toEqual(rows);
    }),
    { seed: 7, numRuns: 60 },
  );
});

test('numbers lie in the narrowest array, with NULL marks only where there are NULLs', () => {
  const decode = (texts) => createFieldDecoder(parseType('bigint'), dialect)(encodeTexts(texts)).vector;
  expect(decode(['1', '-2'])).toEqual({ kind: 'numeric', values: Int32Array.of(1, -2), nulls: null });
  expect(decode(['4294967296', ''])).toEqual({
    kind: 'numeric',
    values: Float64Array.of(2 ** 32, 0),
    nulls: Uint8Array.of(0, 1),
  });
});

describe('complex types', () => {
  const columns = 'a:array<int>,m:map<string,int>,s:struct<x:int,y:string>';
  const properties = { 'field.delim': '|', 'collection.delim': ',', 'mapkey.delim': ':' };

  test('empty, missing, surplus and repeated parts', async () => {
    expect(
      await read(columns, properties, '||\n\\N|\\N|\\N\n1,,x|a:1,b,:3,a:4,\\N:5,d:1:2|1,x,more\n,|,|,'),
    ).toEqual([
      [[], new Map(), [null, null]],
      [null, null, null],
      [
        [1, null, null],
        new Map([
          ['a', 1],
          ['b', null],
          ['', 3],
          ['d', null],
        ]),
        [1, 'x'],
      ],
      [[null, null], new Map([['', null]]), [null, '']],
    ]);
  });

  test('each level of nesting has its own separator', async () => {
    const nested = 'm:map<int,array<struct<x:int,y:string>>>,u:uniontype<int,array<string>>';
    const rows = [
      [
        new Map([
          [1, [[2, 'b'], null]],
          [3, []],
        ]),
        [1, ['p', null]],
      ],
      [null, [0, null]],
      [new Map(), null],
    ];
    const text = '1\x032\x05b\x04\\N\x023\x03\x011\x02p\x03\\N\n\\N\x010\x02\\N\n\x01\\N\n';
    expect(await write(nested, {}, rows)).toBe(text);
    expect(await read(nested, {}, text)).toEqual(rows);
  });
});

describe('properties', () => {
  test('escapes', async () => {
    const properties = { 'field.delim': ',', 'escape.delim': '\\', 'serialization.escape.crlf': 'true' };
    const rows = [
      ['a,b\\', 'c\r\nd'],
      [null, '\\N'],
    ];
    const text = 'a\\,b\\\\,c\\r\\nd\n\\N,\\\\N\n';
    expect(await write('a:string,b:string', properties, rows)).toBe(text);
    expect(await read('a:string,b:string', properties, `${text}\\x,y\\`)).toEqual([...rows, ['x', 'y\\']]);
  });

  test('the text for NULL, a delimiter given by number, and a last column that takes the rest', async () => {
    const properties = {
      'field.delim': '9',
      'serialization.null.format': '',
      'serialization.last.column.takes.rest': 'true',
    };
    expect(await read('a:string,b:string', properties, '\tb\tc\n\\N')).toEqual([
      [null, 'b\tc'],
      ['\\N', null],
    ]);
  });

  test('timestamp.formats are tried in turn, on the whole text', async () => {
    const properties = { 'timestamp.formats': 'dd/MM/yyyy,dd/MM/yyyy HH:mm:ss.SSSS,millis' };
    const text = '02/01/1970\n01/01/1970 00:00:01.5\n7\n1970-01-01 00:00:02\n01/13/1970';
    expect((await read('t:timestamp', properties, text)).flat()).toEqual([86_400e6, 1.5e6, 7000, 2e6, null]);
  });

  test('BINARY is Base64 if it can be', async () => {
    const rows = await readRows(format, layoutOf('b:binary'), Uint8Array.of(...strToU8('YWJj\na.b\n'), 0xff));
    expect(rows.flat()).toEqual([strToU8('abc'), strToU8('a.b'), Uint8Array.of(0xff)]);
  });

  test('MultiDelimitSerDe takes the whole delimiter', async () => {
    const [multi, layout] = [
      textFormat(multiDelimitedCodec),
      layoutOf('a:int,b:string', { 'field.delim': '::' }),
    ];
    expect(await readRows(multi, layout, strToU8('1::x:y\n2:::\n3'))).toEqual([
      [1, 'x:y'],
      [2, ':'],
      [3, null],
    ]);
    expect(strFromU8(await writeRows(multi, layout, [[1, null]]))).toBe('1::\\N\n');
  });
});
