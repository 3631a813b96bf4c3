import fc from 'fast-check';
import { gzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { HiveError } from '../../types/error.ts';
import { csvCodec } from '../csv/csv-codec.ts';
import { delimitedCodec, multiDelimitedCodec } from '../delimited/delimited-codec.ts';
import { jsonCodec, openxJsonCodec } from '../json/json-codec.ts';
import { arbitraryTable } from '../testing/arbitrary-tables.ts';
import { layoutOf, readRows, sourceOf, writeRows } from '../testing/files.ts';
import { textFormat } from './text-format.ts';

const MUTATIONS = Number(process.env.SKEP_MUTATIONS ?? 300);

const byte = fc.oneof(fc.nat(255), fc.constantFrom(0, 1, 2, 3, 10, 13, 0x22, 0x2c, 0x5c));
const damage = fc.array(fc.tuple(fc.nat(), byte), { minLength: 1, maxLength: 20 });

test.each([
  ['delimited', delimitedCodec, {}],
  ['escaped', delimitedCodec, { 'field.delim': ',', 'escape.delim': '\\', 'skip.header.line.count': '1' }],
  ['multi-delimited', multiDelimitedCodec, { 'field.delim': ',,' }],
  ['CSV', csvCodec, {}],
  ['JSON', jsonCodec, {}],
  ['forgiving JSON', openxJsonCodec, { 'ignore.malformed.json': 'true' }],
  ['gzipped', delimitedCodec, {}],
])(
  'damaged %s text gives rows or a clear error',
  async (name, codec, properties) => {
    const format = textFormat(codec);
    await fc.assert(
      fc.asyncProperty(arbitraryTable(), damage, async ({ columns, rows }, changes) => {
        const layout = layoutOf(columns, properties);
        const text = await writeRows(format, layout, rows);
        const bytes = name === 'gzipped' ? gzipSync(text) : text;
        for (const [at, value] of changes) bytes[at % bytes.length] = value;
        const outcome = await readRows(
          format,
          layout,
          sourceOf(bytes, name === 'gzipped' ? '/a.gz' : '/a'),
        ).catch((error) => error);
        if (!Array.isArray(outcome)) expect(outcome).toBeInstanceOf(HiveError);
      }),
      { seed: 9, numRuns: MUTATIONS / 5 },
    );
  },
  60_000 + 20 * MUTATIONS,
);
