import { describe, expect, test } from 'vitest';
import { exactOf } from '../../types/exact.ts';
import { decodeIntegers } from '../orc/decode-integers.ts';
import { orcFormat } from '../orc/format.ts';
import { parquetFormat } from '../parquet/format.ts';
import { layoutOf, readRows, sourceOf, writeRows } from '../testing/files.ts';
import { joinBytes } from '../../types/bytes.ts';
import { Batch } from '../../columns/batch.ts';
import { ByteWriter } from './byte-writer.ts';

const LAYOUT = layoutOf('id:bigint,few:bigint,url:string');
const scrambled = (n) => exactOf(BigInt.asIntN(64, BigInt(n) * 0x9e3779b97f4a7c15n));
const ROWS = Array.from({ length: 6000 }, (_, n) =>
  n % 11 === 5 ? [null, null, null] : [scrambled(n), scrambled(n % 7), `/${n}/é`],
);

describe.each([
  ['ORC', orcFormat],
  ['Parquet', parquetFormat],
])('%s', (_, format) => {
  test('64-bit ids and text that does not repeat keep their forms, values and extremes', async () => {
    const first = await format.open(sourceOf(await writeRows(format, LAYOUT, ROWS)), LAYOUT);
    const { length, vectors } = await first.read(0, [0, 1, 2]);
    expect(vectors.map(({ kind }) => kind)).toEqual(['int64', 'int64', 'utf8']);

    const parts = [];
    const writer = format.createWriter(LAYOUT, async (bytes) => void parts.push(bytes));
    await writer.write(new Batch(length, vectors));
    await writer.close();
    expect(await readRows(format, LAYOUT, joinBytes(parts))).toEqual(ROWS);

    const { statistics } = await format.open(sourceOf(joinBytes(parts)), LAYOUT);
    const ids = ROWS.flatMap(([id]) => id ?? []).sort((a, b) => (a < b ? -1 : 1));
    expect(await statistics.bounds(0, 0)).toMatchObject({ min: ids[0], max: ids.at(-1), mayHaveNull: true });
    expect(await statistics.bounds(0, 2)).toMatchObject({ min: '/0/', max: '/9990' });
  });
});

test.each([2n ** 53n - 2n, 2n ** 60n - 3n, -(2n ** 53n) - 1n, 2n ** 63n - 2n])(
  'ORC steps on from %s',
  (first) => {
    for (const step of [1, -1, 2 ** 33 + 5, -(2 ** 33) - 5]) {
      const run = new ByteWriter().byte(0xc0).byte(5).zigzag(exactOf(first)).zigzag(step).written;
      const integers = decodeIntegers(run, 6, true, 2);
      for (let at = 0; at < 6; at++)
        expect(integers.get(at)).toBe(exactOf(BigInt.asIntN(64, first + BigInt(step * at))));
    }
  },
);
