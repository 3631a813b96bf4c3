// npm run bench -- [SUITE...|all] [--runs N] [--only PATTERN] [--against RIVAL] [--workers N] [--unisolated].
// docs/performance.md describes the method.
import { parseArgs } from 'node:util';
import { openBenchPage } from './browser.ts';
import { type PageOptions, RIVAL_NAMES } from './page/measure.ts';
import { formatReport } from './report.ts';
import { LARGE_SUITES, USUAL_SUITES } from './suites.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    runs: { type: 'string', default: '5' },
    only: { type: 'string', default: '' },
    against: { type: 'string', default: 'duckdb' },
    workers: { type: 'string' },
    unisolated: { type: 'boolean', default: false },
  },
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
if (!Object.hasOwn(RIVAL_NAMES, values.against))
  throw new Error(
    `There is no rival "${values.against}". Choose from: ${Object.keys(RIVAL_NAMES).join(', ')}`,
  );
if (values.workers !== undefined && !/^[1-9]\d*$/.test(values.workers))
  throw new Error('--workers takes a whole number from 1');
const against = values.against as PageOptions['against'];
const workers = values.workers === undefined ? undefined : Number(values.workers);

const page = await openBenchPage({ against, workers }, !values.unisolated);
try {
  for (const name of names) {
    const reports = await suites[name]!(page, {
      runs: Number(values.runs),
      only: new RegExp(values.only, 'i'),
    });
    for (const report of reports) console.log(formatReport(report, RIVAL_NAMES[against]));
  }
} finally {
  await page.close();
}
