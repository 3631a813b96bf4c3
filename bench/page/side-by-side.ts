import { SALES, TUTORIAL_CASES } from '../retail/workload.ts';
import type { BenchQuery, BenchTable, Workload } from '../workload.ts';
import { difference } from './compare.ts';
import { contenders } from './contenders.ts';
import type { Answer, Engine } from './engine.ts';
import { droppedFile, interleaved, type Line, type Report, timed } from './measure.ts';

/** DuckDB decodes every column as it loads; Skep does in the pause that follows, which this stands in for. */
async function loadWhole(engine: Engine, table: BenchTable) {
  await engine.load(table, droppedFile(table.source ?? table.name));
  const counts = table.columns.map((column) => `count(${column.split(' ')[0]})`);
  await engine.query({ sql: `select ${counts.join()} from ${table.name}` });
}

async function requireAgreement(query: BenchQuery, [ours, theirs]: readonly Answer[]) {
  const found = await difference(ours!, theirs!, query.unordered);
  if (found) throw new Error(`The engines disagree on "${query.name}": ${found}`);
}

async function firstRun(query: BenchQuery, engines: readonly Engine[]): Promise<Line> {
  const runs = [];
  for (const engine of engines) runs.push(await timed(() => engine.query(query)));
  const answers = runs.map(({ value }) => value);
  await requireAgreement(
    query,
    query.check ? await Promise.all(engines.map((each) => each.query(query.check!))) : answers,
  );
  for (const answer of answers) await answer.release();
  return { name: query.name, skep: runs[0]!.milliseconds, rival: runs[1]!.milliseconds };
}

/** Each query once in freshly loaded engines, with the answers compared; then each again, several times. */
export async function raceQueries(
  title: string,
  { tables, setup = [], queries }: Workload,
  runs: number,
): Promise<Report[]> {
  const engines: Engine[] = [];
  for (const start of contenders(1)) engines.push(await start());
  for (const engine of engines) {
    for (const table of tables) await loadWhole(engine, table);
    for (const sql of setup) await engine.query({ sql });
  }
  const [first, later]: [Line[], Line[]] = [[], []];
  for (const query of queries) first.push(await firstRun(query, engines));
  for (const query of queries) {
    const figures = await interleaved(engines, runs, async (engine) => {
      const { value, milliseconds } = await timed(() => engine.query(query));
      await value.release();
      return milliseconds;
    });
    later.push({ name: query.name, ...figures });
  }
  for (const engine of engines) await engine.close();
  return [
    { title: `${title}, first run`, lines: first },
    { title, lines: later },
  ];
}

/** Measures something in a new engine that has answered `select 1`. */
function inFreshEngines(runs: number, measure: (engine: Engine) => Promise<number>) {
  return interleaved(contenders(), runs, async (start) => {
    const engine = await start();
    await engine.query({ sql: 'select 1' });
    const figure = await measure(engine);
    await engine.close();
    return figure;
  });
}

export async function raceToFirstAnswer(title: string, runs: number): Promise<Report[]> {
  const figures = await inFreshEngines(runs, async (engine) => {
    const { milliseconds } = await timed(async () => {
      await engine.load(SALES, droppedFile(SALES.name));
      await engine.query(TUTORIAL_CASES[0]!);
    });
    return milliseconds;
  });
  return [{ title, lines: [{ name: 'upload, CREATE, LOAD, CASE 2', ...figures }] }];
}

export async function compareMemory(title: string, table: BenchTable): Promise<Report[]> {
  const figures = await inFreshEngines(1, async (engine) => {
    await loadWhole(engine, table);
    return (await engine.memory()) / 2 ** 20;
  });
  return [{ title, unit: 'MB', lines: [{ name: 'every column read', ...figures }] }];
}

export async function raceToStart(runs: number): Promise<Report[]> {
  const figures = await interleaved(contenders(), runs, async (start) => {
    const { value: engine, milliseconds } = await timed(async () => {
      const started = await start();
      await started.query({ sql: 'select 1' });
      return started;
    });
    await engine.close();
    return milliseconds;
  });
  return [{ title: 'Engine start', lines: [{ name: 'new worker to select 1', ...figures }] }];
}
