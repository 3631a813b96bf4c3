import { SALES } from '../retail/workload.ts';
import { droppedFile, median, type Report, timed } from './measure.ts';
import { startSkep } from './skep.ts';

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
  ];
  return [{ title: `Upload Table, ${Math.round(source.size / 1e6)} MB of CSV`, lines }];
}
