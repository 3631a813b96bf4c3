import { parquetMetadata } from 'hyparquet';
import { expect, test } from 'vitest';
import { freshSession, imported } from '../importer/testing/imported.ts';
import { exportParquet } from './parquet.ts';

test('each column of timestamps gets the form that every reader holds exactly', async () => {
  const at = (text) => `timestamp '${text}'`;
  const query = `select ${at('2020-01-01 00:00:00.123456789')} near, array(${at('2020-01-01 00:00:00')}) far, ${at('2020-01-01 00:00:00.000000001')} mixed
    union all select null, array(${at('9999-12-31 23:59:59.999999')}, null), ${at('1600-01-01 00:00:00')}`;
  const { session } = await freshSession();
  const [parts, notes] = [[], []];
  let writer;
  await session.stream(query, {
    async start(fields) {
      writer = await exportParquet(fields, {
        sink: async (bytes) => parts.push(bytes),
        note: (note) => notes.push(note),
      });
    },
    write: (batch) => writer.write(batch),
  });
  await writer.close();
  const file = new Uint8Array(Buffer.concat(parts));

  expect(parquetMetadata(file.buffer).schema.flatMap(({ type }) => type ?? [])).toEqual([
    'INT96',
    'INT64',
    'BYTE_ARRAY',
  ]);
  expect((await imported(file)).rows).toEqual(await (await session.execute(query)).textRows());
  expect(notes).toEqual([expect.stringMatching(/^mixed is written as text/)]);
});
