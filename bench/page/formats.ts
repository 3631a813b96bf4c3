import { SALES, TUTORIAL_CASES } from '../retail/workload.ts';
import { droppedFile, type Line, median, type Report, timed } from './measure.ts';
import { startSkep } from './skep.ts';

const FORMATS = ['TEXTFILE', 'ORC', 'PARQUET', 'AVRO', 'SEQUENCEFILE', 'RCFILE'];

/** Each run writes a new table, so that each read finds nothing in the cache. */
export async function compareFormats(runs: number): Promise<Report[]> {
  const skep = await startSkep();
  await skep.load(SALES, droppedFile(SALES.name));
  const time = async (sql: string) => (await timed(() => skep.query({ sql }))).milliseconds;
  const [writes, reads, sizes]: [Line[], Line[], Line[]] = [[], [], []];
  for (const name of FORMATS) {
    const [writeTimes, readTimes]: [number[], number[]] = [[], []];
    for (let run = 0; run < runs; run++) {
      await time('drop table if exists copied purge');
      writeTimes.push(await time(`create table copied stored as ${name} as select * from sales`));
      readTimes.push(await time(TUTORIAL_CASES[0]!.sql.replace('sales', 'copied')));
    }
    const files = await skep.connection.files.list('/user/hive/warehouse/copied');
    writes.push({ name, skep: median(writeTimes) });
    reads.push({ name, skep: median(readTimes) });
    sizes.push({ name, skep: files.reduce((sum, { size }) => sum + size, 0) / 2 ** 20 });
  }
  await skep.close();
  return [
    { title: 'Formats: write the retail table', lines: writes },
    { title: 'Formats: cold two-column query', lines: reads },
    { title: 'Formats: file size', unit: 'MB', lines: sizes },
  ];
}
