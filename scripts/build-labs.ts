// Builds the labs in labs/ into public/labs, from where they go into the site.
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { buildLab } from '../src/labs/build.ts';
import { LAB_FORMAT, labFileName } from '../src/labs/formats/lab.ts';
import { writeJson } from '../src/labs/formats/versioned-json.ts';
import { summaryOf } from '../src/labs/summary.ts';
import { readLabFolder } from '../src/node/labs/offered-files.ts';

rmSync('public/labs', { recursive: true, force: true });
mkdirSync('public/labs');
const summaries = [];
for (const name of readdirSync('labs').sort()) {
  const { lab } = await buildLab(await readLabFolder(`labs/${name}`));
  writeFileSync(`public/labs/${labFileName(lab)}`, writeJson(LAB_FORMAT, lab));
  summaries.push(summaryOf(lab));
}
writeFileSync('public/labs/index.json', JSON.stringify(summaries));
