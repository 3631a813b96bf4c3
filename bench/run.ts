// npm run bench -- [SUITE...|all] [--runs N] [--only PATTERN]. docs/performance.md describes the method.
import { parseArgs } from 'node:util';
import { openBenchPage } from './browser.ts';
import { formatReport } from './report.ts';
import { LARGE_SUITES, USUAL_SUITES } from './suites.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: 'string', default: '5' }, only: { type: 'string', default: '' } },
});
const suites = { ...USUAL_SUITES, ...LARGE_SUITES };
const names = positionals.includes('all')
  ? Object.keys(suites)
  : positionals.length > 0
    ? positionals
    : Object.keys(USUAL_SUITES);
const unknown = names.find((name) => !Object.hasOwn(suites, name));
if (unknown)
  throw new Error(`There is no suite "${unknown}". Choose from: ${Object.keys(suites).join(', ')}, all`);

const page = await openBenchPage();
try {
  for (const name of names) {
    const reports = await suites[name]!(page, {
      runs: Number(values.runs),
      only: new RegExp(values.only, 'i'),
    });
    for (const report of reports) console.log(formatReport(report));
  }
} finally {
  await page.close();
}
