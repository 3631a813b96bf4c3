import { DECODE_LINES, FEATURE_SETUP, featureScripts } from '../retail/features.ts';
import { SALES } from '../retail/workload.ts';
import { droppedFile, type Line, type Report, timed } from './measure.ts';
import { startSkep } from './skep.ts';

type Skep = Awaited<ReturnType<typeof startSkep>>;

const SCREENS = 200;
const SCREEN_ROWS = 100;

/** Jobs that go through other calls than `execute`. Each gives the work to be timed. */
function otherJobs(skep: Skep, factor: number): Record<string, () => Promise<() => Promise<unknown>>> {
  const { files } = skep.connection;
  const count = 10_000 * factor;
  const many = count.toLocaleString('en');
  return {
    [`scroll: ${SCREENS} jumps in the whole table`]: async () => {
      const answer = await skep.query({ sql: 'select * from sales' });
      return async () => {
        for (let screen = 0; screen < SCREENS; screen++) {
          const start = Math.floor((screen / SCREENS) * answer.rowCount);
          await answer.rows(start, start + SCREEN_ROWS);
        }
      };
    },
    [`upload ${many} files`]: async () => {
      const uploads = Array.from({ length: count }, (_, at) => ({
        path: `/many/${at}.txt`,
        data: new Blob([`${at}\n`]),
      }));
      return () => files.upload(uploads, 'refuse');
    },
    [`list ${many} files`]: async () => () => files.list('/many'),
    [`query ${many} files`]: async () => {
      await skep.query({ sql: `create external table many (n int) location '/many'` });
      return () => skep.query({ sql: 'select sum(n) from many' });
    },
  };
}

/** One run of each feature, Skep alone, with counts that are `factor` times the usual. */
export async function timeFeatures(title: string, factor: number, only: string): Promise<Report[]> {
  const skep = await startSkep();
  const runAll = async (statements: readonly string[]) => {
    for (const sql of statements) await (await skep.query({ sql })).release();
  };
  await skep.load(SALES, droppedFile(SALES.name));
  await runAll(FEATURE_SETUP);
  const scripts = Object.entries(featureScripts(factor)).map(
    ([name, script]) => [name, async () => () => runAll(script)] as const,
  );
  const lines: Line[] = [];
  for (const [name, prepare] of [...scripts, ...Object.entries(otherJobs(skep, factor))]) {
    if (!new RegExp(only, 'i').test(name)) continue;
    // The last feature's table may have pushed this one out of the cache.
    await runAll([DECODE_LINES]);
    lines.push({ name, skep: (await timed(await prepare())).milliseconds });
  }
  await skep.close();
  return [{ title, lines }];
}
