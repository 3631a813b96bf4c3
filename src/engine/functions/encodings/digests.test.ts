import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openWorkspace } from '../../../node/index.ts';
import { encodeTexts } from '../../columns/byte-ranges.ts';
import { utf8Vector, valuesOf } from '../../columns/vector.ts';
import { md5OnVector } from './md5-on-vector.ts';

test("digests are OpenSSL's, row after row, for text that is held as bytes and for BINARY", async () => {
  // So many different lines stay bytes. Their lengths cross the ends of the hashes' blocks.
  const lines = Array.from({ length: 40_000 }, (_, n) => `${n}é${'x'.repeat(n < 300 ? n : 0)}`);
  const workspace = await openWorkspace();
  const session = await workspace.openSession();
  await workspace.writeFile('/in/lines', lines.join('\n'));
  await session.execute("create external table t (s string) location '/in'");
  const result = await session.execute(
    'select md5(s), sha1(s), sha2(s, 224), sha2(s, 512), md5(binary(s)), crc32(s) = crc32(binary(s)) from t limit 300',
  );
  const digestsOf = (line) =>
    ['md5', 'sha1', 'sha224', 'sha512', 'md5'].map((name) => createHash(name).update(line).digest('hex'));
  expect(await result.textRows()).toEqual(lines.slice(0, 300).map((line) => [...digestsOf(line), 'true']));
});

test("the MD5 of a whole vector is OpenSSL's for each row", () => {
  const text = fc.option(fc.string({ unit: 'binary', maxLength: 70, size: 'max' }));
  const long = Array.from({ length: 2100 }, (_, length) => 'x'.repeat(length % 1050));
  fc.assert(
    fc.property(fc.array(text), (texts) => {
      expect(valuesOf(md5OnVector(utf8Vector(encodeTexts(texts), false)))).toEqual(
        texts.map((each) => (each === null ? null : createHash('md5').update(each).digest('hex'))),
      );
    }),
    { seed: 1, numRuns: 300, examples: [[long]] },
  );
});
