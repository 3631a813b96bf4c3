import { execFileSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { median, type Report, timed } from './page/measure.ts';

const CHECKOUT = join(import.meta.dirname, '..');
const SKEP = join(CHECKOUT, 'dist/node/cli.js');

/** Whole runs of the `skep` command, from starting the process to its exit. */
export async function timeCommand(retailFile: string, runs: number): Promise<Report[]> {
  execFileSync('npx', ['vite', 'build', '--mode', 'node'], { cwd: CHECKOUT, stdio: 'ignore' });
  const salesFile = join(dirname(retailFile), 'sales.csv');
  const load = `create table sales (invoice string, code string, item string, quantity int, price decimal(6,2),
    customer int, country string) row format delimited fields terminated by ',';
    load data local inpath '${salesFile}' into table sales;`;
  const commands = {
    'Node, doing nothing': ['-e', ''],
    "skep hive -e 'select 1'": [SKEP, 'hive', '-e', 'select 1'],
    'Load and group the lab file': [
      SKEP,
      'hive',
      '-e',
      `${load} select country, sum(price) from sales group by country`,
    ],
    'Load and print the lab file': [SKEP, 'hive', '-e', `${load} select * from sales`],
  };
  const lines = [];
  for (const [name, args] of Object.entries(commands)) {
    const figures = [];
    for (let run = 0; run < runs; run++)
      figures.push(
        (await timed(async () => execFileSync(process.execPath, args, { stdio: 'ignore' }))).milliseconds,
      );
    lines.push({ name, skep: median(figures) });
  }
  return [{ title: 'The skep command', lines }];
}
