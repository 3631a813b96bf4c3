import { SALES } from '../retail/workload.ts';
import { droppedFile, median, type Report, timed } from './measure.ts';
import { startSkep } from './skep.ts';

const mapper = (print: string) => `import sys
for line in sys.stdin:
    text, count = line.rstrip('\\n').split('\\t')
    ${print}
`;

const MAPPERS = {
  python3: mapper("print(text.lower() + '\\t' + count)"),
  python2: mapper("print '%s\\t%s' % (text.lower(), count)"),
};

export async function timePython(runs: number): Promise<Report[]> {
  const skep = await startSkep();
  await skep.load(SALES, droppedFile(SALES.name));
  const time = async (sql: string) => (await timed(() => skep.query({ sql }))).milliseconds;
  const start = `select transform(1) using 'python3 -c pass' as a`;
  const lines = [
    { name: 'first start', skep: await time(start) },
    { name: 'later start', skep: await time(start) },
  ];
  for (const [name, script] of Object.entries(MAPPERS)) {
    await skep.connection.files.write('file:///tmp/mapper.py', new Blob([script]), 'replace');
    await skep.query({ sql: 'add file /tmp/mapper.py' });
    const sql = `select count(*) from (select transform(description, quantity) using '${name} mapper.py' as a, b from sales) t`;
    const times = [];
    for (let run = 0; run < runs; run++) times.push(await time(sql));
    lines.push({ name: `a mapper in ${name}`, skep: median(times) });
  }
  await skep.close();
  return [{ title: 'TRANSFORM with Python, 1,000,000 rows', lines }];
}
