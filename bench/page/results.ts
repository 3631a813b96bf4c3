import type { PivotSpec } from '../../src/connection/pivot.ts';
import { MAIN_SESSION } from '../../src/connection/queries.ts';
import type { Arrangement, ChartSpec } from '../../src/connection/results.ts';
import { SALES } from '../retail/workload.ts';
import { droppedFile, interleaved, type Line, type Report, timed } from './measure.ts';
import { startSkep } from './skep.ts';

const [DESCRIPTION, QUANTITY, PRICE, CUSTOMER, COUNTRY] = [2, 3, 4, 5, 6];
const STATEMENT = 'select * from sales';

/** What can be done with a result of all the sales, from the call to its answer on the page. */
export async function timeResults(title: string, runs: number, only: string): Promise<Report[]> {
  const skep = await startSkep();
  const { queries, results, files } = skep.connection;
  await skep.load(SALES, droppedFile(SALES.name));
  const { id } = (await queries.execute(MAIN_SESSION, STATEMENT)).result!;
  const arrange = (change: Partial<Arrangement>) => async () =>
    queries.release((await results.arrange(id, { search: '', filters: [], sort: [], ...change })).id);
  const chart = (spec: Omit<ChartSpec, 'summary'>) => () => results.chart(id, { ...spec, summary: 'sum' });
  const pivot = (spec: Pick<PivotSpec, 'rows' | 'measures'>) => async () =>
    queries.release((await results.pivot(id, { ...spec, columns: [COUNTRY], hasTotals: true })).table.id);
  const tasks: Record<string, () => Promise<unknown>> = {
    'Sort by a number': arrange({ sort: [{ column: PRICE, descending: true }] }),
    'Sort by text': arrange({ sort: [{ column: DESCRIPTION, descending: false }] }),
    Filter: arrange({ filters: [{ column: QUANTITY, test: '>', value: '10' }] }),
    'Search for a word': arrange({ search: 'france' }),
    'Search for digits': arrange({ search: '125' }),
    'Profile a number': () => results.profile(id, PRICE),
    'Bar chart': chart({ kind: 'bar', x: COUNTRY, y: QUANTITY }),
    'Line chart': chart({ kind: 'line', x: CUSTOMER, y: QUANTITY }),
    'Scatter chart': chart({ kind: 'scatter', x: PRICE, y: QUANTITY }),
    'Pivot, with totals': pivot({ rows: [DESCRIPTION], measures: [{ kind: 'sum', column: PRICE }] }),
    'Pivot, with distinct totals': pivot({
      rows: [DESCRIPTION],
      measures: [{ kind: 'distinct', column: CUSTOMER }],
    }),
    'Export CSV': () => results.export({ result: id }, 'csv'),
    'Export CSV, running the query again': () =>
      results.export({ session: MAIN_SESSION, statement: STATEMENT, database: 'default' }, 'csv'),
    'Export JSON': () => results.export({ result: id }, 'json'),
    'Export Parquet': () => results.export({ result: id }, 'parquet'),
    'Export xlsx': () => results.export({ result: id }, 'xlsx'),
    async 'Save To HDFS'() {
      const { data } = await results.export({ result: id }, 'plain-csv');
      await files.upload([{ path: '/tmp/sales.csv', data }], 'keep-both');
    },
  };
  const lines: Line[] = [];
  for (const [name, task] of Object.entries(tasks)) {
    if (!new RegExp(only, 'i').test(name)) continue;
    lines.push({
      name,
      ...(await interleaved([task], runs, async (each) => (await timed(each)).milliseconds)),
    });
  }
  await skep.close();
  return [{ title, lines }];
}
