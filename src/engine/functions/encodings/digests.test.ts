import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { openWorkspace } from '../../../node/index.ts';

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
