import fc from 'fast-check';
import { gunzipSync, gzipSync, strFromU8, strToU8, unzlibSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { decodeTexts } from '../../columns/byte-ranges.ts';
import { joinBytes } from '../../types/bytes.ts';
import { allAtOnce } from '../codecs/codec.ts';
import { unsnappyStream } from '../codecs/snappy.ts';
import { delimitedCodec } from '../delimited/delimited-codec.ts';
import { layoutOf, readRows, sourceOf, writeRows } from '../testing/files.ts';
import { MAX_LINE_BYTES, PlainSource, withoutMargins } from './line-source.ts';
import { cutLines, findLines } from './cut-lines.ts';
import { textFormat } from './text-format.ts';

const format = textFormat(delimitedCodec);
const linesOf = (text) => (text === '' ? [] : text.replace(/(\r\n?|\n)$/, '').split(/\r\n?|\n/));
const numbered = (count) => Array.from({ length: count }, (_, i) => [i, `${(i * 2654435761) % 1e9} bees`]);

describe('lines', () => {
  test('splits of any size, read in any order, give each line between header and footer once', async () => {
    const text = fc.string({ unit: fc.constantFrom('a', 'é', '\t', '\n', '\r', '\r\n'), size: 'medium' });
    await fc.assert(
      fc.asyncProperty(
        text,
        fc.integer({ min: 4, max: 70 }),
        fc.nat(4),
        fc.nat(4),
        fc.boolean(),
        async (content, size, header, footer, backward) => {
          const file = sourceOf(strToU8(backward ? content : `\ufeff${content}`));
          const source = withoutMargins(new PlainSource(file, size), header, footer);
          const order = [...Array(source.splitCount).keys()];
          const splits = [];
          for (const split of backward ? order.reverse() : order)
            splits[split] = decodeTexts(findLines((await source.read(split)).bytes));
          expect(splits.flat()).toEqual(linesOf(content).slice(header, -footer || undefined));
        },
      ),
      { seed: 3, numRuns: 1000 },
    );
  });

  test('fields are those that splitting the text gives, wherever a stride ends', () => {
    const piece = fc.string({
      unit: fc.constantFrom('a', ',', '\n', '\r', '\r\n'),
      minLength: 1,
      maxLength: 40,
    });
    fc.assert(
      fc.property(piece, fc.integer({ min: 1, max: 70_000 }), (unit, size) => {
        const text = unit.repeat(size / unit.length + 1);
        const { length, starts, firstFields, fieldEnds } = cutLines(strToU8(text), 0x2c);
        const lines = Array.from({ length }, (_, row) => {
          const ends = [...fieldEnds.subarray(firstFields[row], firstFields[row + 1])];
          return ends.map((end, at) => text.slice(at ? ends[at - 1] + 1 : starts[row], end)).join('|');
        });
        expect(lines.join('/')).toBe(linesOf(text).join('/').replaceAll(',', '|'));
      }),
      { seed: 4, numRuns: 150 },
    );
  });

  test('a line may be longer than a split, but not than the limit', async () => {
    const layout = layoutOf('line:string');
    const long = 'x'.repeat(9 << 20);
    const rows = await readRows(format, layout, strToU8(`a\n${long}\nb`));
    expect(rows.map(([line]) => line.length)).toEqual([1, long.length, 1]);
    const endless = new Uint8Array(MAX_LINE_BYTES + (5 << 20)).fill(0x78);
    await expect(readRows(format, layout, endless)).rejects.toThrow(
      '/data/part-0 has a line longer than 64 MB',
    );
  });

  test.each([
    [';', {}, 'a;b\nc;;', ['a', 'b\nc', '']],
    ['\n\n', {}, '\ufeffa\nb\n\n\nc', ['a\nb', '\nc']],
    ['¶', { 'skip.header.line.count': '1', 'skip.footer.line.count': '1' }, 'h¶a¶f¶', ['a']],
    [';', { 'skip.header.line.count': '5' }, 'a;b', []],
    [';', {}, '', []],
  ])('rows may end at %j', async (end, properties, text, rows) => {
    const layout = layoutOf('a:string', { 'textinputformat.record.delimiter': end, ...properties });
    expect((await readRows(format, layout, strToU8(text))).flat()).toEqual(rows);
  });

  test('a file with another end of a row has a limit', async () => {
    const layout = layoutOf('a:string', { 'textinputformat.record.delimiter': ';' });
    const large = new Uint8Array(MAX_LINE_BYTES + 1).fill(0x0a);
    await expect(readRows(format, layout, large)).rejects.toThrow('has more than 64 MB of text');
  });

  test('a row knows its offset', async () => {
    const reader = await format.open(
      sourceOf(strToU8('head\r\né\r\n\nz')),
      layoutOf('a:string', { 'skip.header.line.count': '1' }),
    );
    expect([...(await reader.lines.offsets(0))]).toEqual([6, 10, 11]);
  });
});

describe('compression', () => {
  const columns = 'id:int,text:string';

  test.each([
    ['GzipCodec', '.gz', gunzipSync],
    ['DefaultCodec', '.deflate', unzlibSync],
    ['SnappyCodec', '.snappy', allAtOnce(unsnappyStream)],
  ])(
    '%s writes what others read, and reads it back over several splits',
    async (codec, extension, unpack) => {
      const rows = numbered(50_000);
      const layout = layoutOf(columns, {
        'compression.codec': `org.apache.hadoop.io.compress.${codec}`,
        'skip.footer.line.count': '2',
      });
      const bytes = await writeRows(format, layout, rows);
      expect(format.extension(layout)).toBe(extension);
      expect(strFromU8(unpack(bytes))).toBe(strFromU8(await writeRows(format, layoutOf(columns), rows)));
      const file = sourceOf(bytes, `/a${extension}`);
      expect((await format.open(file, layout)).splitCount).toBeGreaterThan(2);
      expect(JSON.stringify(await readRows(format, layout, file))).toBe(JSON.stringify(rows.slice(0, -2)));
    },
  );

  test('gzip files that were joined end to end are read as one', async () => {
    const bytes = joinBytes([gzipSync(strToU8('1\n2')), gzipSync(strToU8('3\n4\n'))]);
    expect(await readRows(format, layoutOf('id:int'), sourceOf(bytes, '/a.gz'))).toEqual([[1], [23], [4]]);
  });

  test('a cut, changed, mislabelled or unknown archive is refused by name', async () => {
    const whole = gzipSync(await writeRows(format, layoutOf(columns), numbered(500)));
    const read = (bytes, path) => readRows(format, layoutOf(columns), sourceOf(bytes, path));
    await expect(read(whole.subarray(0, 900), '/a.gz')).rejects.toThrow('Cannot unpack /a.gz');
    await expect(read(strToU8('1\n'), '/b.gz')).rejects.toThrow('Cannot unpack /b.gz');
    const stored = gzipSync(strToU8('1\n2\n'), { level: 0 });
    stored[stored.indexOf(0x32, 10)] = 0x33;
    await expect(read(stored, '/d.gz')).rejects.toThrow('Cannot unpack /d.gz: wrong checksum');
    await expect(read(whole, '/e.snappy')).rejects.toThrow('Cannot unpack /e.snappy');
    await expect(read(whole, '/c.bz2')).rejects.toThrow('Cannot unpack /c.bz2');
    await expect(read(whole, '/c.xz')).rejects.toThrow('Cannot read /c.xz');
  });
});

describe('serialization.encoding', () => {
  test.each([
    ['ISO8859_1', 'Zoë', [0x5a, 0x6f, 0xeb]],
    ['Cp1252', '€', [0x80]],
    ['MS950', '中', [0xa4, 0xa4]],
    ['GBK', '蜂', [0xb7, 0xe4]],
  ])('%s', async (name, text, bytes) => {
    const layout = layoutOf('a:string', { 'serialization.encoding': name });
    const written = await writeRows(format, layout, [[text], ['🐝']]);
    expect([...written]).toEqual([...bytes, 10, 0x3f, 10]);
    expect(await readRows(format, layout, written)).toEqual([[text], ['?']]);
  });

  test('an unknown name is refused', async () => {
    await expect(
      readRows(format, layoutOf('a:string', { 'serialization.encoding': 'runes' }), strToU8('a')),
    ).rejects.toThrow('runes');
  });
});
