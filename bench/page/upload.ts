import { SALES } from '../retail/workload.ts';
import { droppedFile, median, type Report, timed } from './measure.ts';
import { startSkep } from './skep.ts';

const STOP_AFTER_MILLISECONDS = [100, 400, 700, 1000, 1300];

/** The longest wait between Stop and the end of an upload, whether it was reading the file or writing the table. */
async function timeStop(source: File): Promise<number> {
  const skep = await startSkep();
  const waits = [0];
  for (const delay of STOP_AFTER_MILLISECONDS) {
    const signal = AbortSignal.timeout(delay);
    const started = performance.now();
    await skep.connection.imports
      .create({ id: `${delay}`, source, options: {} }, `t${delay}`, { signal })
      .catch(() => {});
    waits.push(performance.now() - started - delay);
  }
  await skep.close();
  return Math.max(...waits);
}

/** Each run has a new worker, so the importer's code is loaded and compiled within the time. */
export async function timeUpload(runs: number): Promise<Report[]> {
  const source = droppedFile(SALES.name);
  const request = { id: 'sales', source, options: {} };
  const [previews, totals]: [number[], number[]] = [[], []];
  for (let run = 0; run < runs; run++) {
    const skep = await startSkep();
    const { imports } = skep.connection;
    await skep.query({ sql: 'select 1' });
    const preview = await timed(() => imports.inspect(request));
    const creation = await timed(() => imports.create(request, 'uploaded'));
    const [[count]] = (await (await skep.query({ sql: 'select count(*) from uploaded' })).rows(0, 1)) as [
      [string],
    ];
    if (Number(count) !== preview.value.rowCount) throw new Error(`The table has ${count} rows`);
    previews.push(preview.milliseconds);
    totals.push(preview.milliseconds + creation.milliseconds);
    await skep.close();
  }
  const lines = [
    { name: 'File to preview', skep: median(previews) },
    { name: 'File to table', skep: median(totals) },
    { name: 'Stop, at worst', skep: await timeStop(source) },
  ];
  return [{ title: `Upload Table, ${Math.round(source.size / 1e6)} MB of CSV`, lines }];
}
