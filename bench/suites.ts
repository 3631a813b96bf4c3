import type { BenchPage } from './browser.ts';
import { timeCommand } from './command.ts';
import { dataFiles, type RowSink } from './data-files.ts';
import { timeGrading } from './grading.ts';
import { timeManyTables } from './many-tables.ts';
import { generateMatrix, MATRIX } from './matrix/workload.ts';
import { timeNotebook } from './notebook.ts';
import type { Report } from './page/measure.ts';
import { generateRetail } from './retail/generate.ts';
import { RETAIL, SALES } from './retail/workload.ts';
import { generateStar } from './star/generate.ts';
import { STAR } from './star/workload.ts';
import { generateTpch } from './tpch/generate.ts';
import { tpchWorkload } from './tpch/workload.ts';
import { generateWeblog } from './weblog/generate.ts';
import { WEBLOG } from './weblog/workload.ts';
import type { Workload } from './workload.ts';

export interface SuiteOptions {
  readonly runs: number;
  /** Only the queries whose names match are run. */
  readonly only: RegExp;
}

type Suite = (page: BenchPage, options: SuiteOptions) => Promise<Report[]>;

const [USUAL, TENFOLD] = [541_909, 5_419_090];

const ROWS_PER_MEGABYTE = 16_100;

const sized = (title: string, rows: number) => `${title}, ${rows.toLocaleString('en')} rows`;
const retailFiles = (rows: number) =>
  dataFiles(`retail-${rows}`, ',', (write) => generateRetail(rows, write));

function queries(title: string, files: () => string[], workload: Workload): Suite {
  return (page, { runs, only }) => {
    const chosen = workload.queries.filter(({ name }) => only.test(name));
    return page.measure(files(), 'raceQueries', title, { ...workload, queries: chosen }, runs);
  };
}

const lab = (rows: number) => queries(sized('Lab queries', rows), () => retailFiles(rows), RETAIL);

const tpch = (scale: number) =>
  queries(
    `TPC-H, scale ${scale}`,
    () => dataFiles(`tpch-${scale}`, '|', (write) => generateTpch(scale, write)),
    tpchWorkload(scale),
  );

/** A data set of so many rows, with its queries. */
function generated(title: string, generate: (rows: number, write: RowSink) => void, workload: Workload) {
  const files = (rows: number) =>
    dataFiles(`${title.replace(' ', '-').toLowerCase()}-${rows}`, '|', (write) => generate(rows, write));
  return Object.assign((rows: number) => queries(sized(title, rows), () => files(rows), workload), { files });
}

const weblog = generated('Web log', generateWeblog, WEBLOG);
const star = generated('Star schema', generateStar, STAR);
const matrix = generated('Matrix', generateMatrix, MATRIX);

function drop(rows: number): Suite {
  return (page, { runs }) =>
    page.measure(retailFiles(rows), 'raceToFirstAnswer', sized('File to first answer', rows), runs);
}

/** The retail file with enough rows for that size. */
function upload(megabytes: number): Suite {
  return (page, { runs }) => page.measure(retailFiles(megabytes * ROWS_PER_MEGABYTE), 'timeUpload', runs);
}

function features(rows: number): Suite {
  return (page, { only }) =>
    page.measure(retailFiles(rows), 'timeFeatures', sized('Features', rows), rows / USUAL, only.source);
}

function results(rows: number): Suite {
  return (page, { runs, only }) =>
    page.measure(retailFiles(rows), 'timeResults', sized('Results', rows), runs, only.source);
}

/** The suites that run when none is named: those of the usual size. */
export const USUAL_SUITES: Record<string, Suite> = {
  lab: lab(USUAL),
  drop: drop(USUAL),
  tpch: tpch(0.1),
  weblog: weblog(500_000),
  star: star(500_000),
  matrix: matrix(500_000),
  features: features(USUAL),
  results: results(USUAL),
  grading: () => timeGrading(100),
  start: (page, { runs }) => page.measure([], 'raceToStart', runs),
  command: (_, { runs }) => timeCommand(retailFiles(USUAL)[0]!, runs),
  formats: (page, { runs }) => page.measure(retailFiles(USUAL), 'compareFormats', runs),
  upload: upload(50),
  tables: (page) => timeManyTables(page.browser),
  notebook: (page) => timeNotebook(page.browser),
  editor: (page) => page.measure(retailFiles(USUAL), 'timeAssistance'),
  python: (page, { runs }) => page.measure(retailFiles(1_000_000), 'timePython', runs),
  udfs: (page, { runs }) => page.measure(retailFiles(USUAL), 'timeUdfs', runs),
};

export const LARGE_SUITES: Record<string, Suite> = {
  'lab-large': lab(TENFOLD),
  'drop-large': drop(TENFOLD),
  'tpch-large': tpch(1),
  'weblog-large': weblog(5_000_000),
  'star-large': star(5_000_000),
  'matrix-large': matrix(5_000_000),
  'features-large': features(TENFOLD),
  'results-large': results(TENFOLD),
  'upload-large': upload(500),
  memory: (page) => page.measure(retailFiles(TENFOLD), 'compareMemory', sized('Memory', TENFOLD), SALES),
  'weblog-memory': (page) =>
    page.measure(
      weblog.files(1_000_000),
      'compareMemory',
      sized('Web log memory', 1_000_000),
      WEBLOG.tables[0]!,
    ),
};
