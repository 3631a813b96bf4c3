/**
 * Other programs write seeded tables of awkward values, and Skep reads them; then they read what Skep writes.
 *
 *   npm run test:files -- [SUITE...] [--seed N]
 */

import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { binaryReading } from './binary/reading.ts';
import { binaryWriting } from './binary/writing.ts';
import { spreadsheetExports } from './spreadsheet-exports.ts';
import type { Suite } from './suite.ts';
import { textReading } from './text/reading.ts';
import { textWriting } from './text/writing.ts';

const SUITES: Record<string, Suite> = {
  'text-reading': textReading,
  'text-writing': textWriting,
  'binary-reading': binaryReading,
  'binary-writing': binaryWriting,
  exports: spreadsheetExports,
};

const { values, positionals } = parseArgs({
  options: { seed: { type: 'string', default: '1' } },
  allowPositionals: true,
});
const root = await mkdtemp(join(tmpdir(), 'skep-file-judge-'));
for (const name of positionals.length > 0 ? positionals : Object.keys(SUITES)) {
  const suite = SUITES[name];
  if (!suite) throw new Error(`The suites are ${Object.keys(SUITES).join(', ')}.`);
  await mkdir(join(root, name));
  const verdicts = await suite(join(root, name), Number(values.seed));
  const failed = verdicts.filter(({ fault }) => fault !== undefined);
  for (const verdict of failed) console.log(`FAIL ${verdict.name}: ${verdict.fault}`);
  console.log(`${name}: ${verdicts.length - failed.length} of ${verdicts.length} files are right`);
  if (failed.length > 0 || verdicts.length === 0) process.exitCode = 1;
}
if (process.exitCode) console.log(`The files are kept in ${root}`);
else await rm(root, { recursive: true });
