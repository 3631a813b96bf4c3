import { fail } from '../system/failure.ts';
import type { Process } from '../system/process.ts';
import { joinLines } from '../system/text.ts';
import { bytesOfLines, dfs, exists, listInputs, type Split, splitsOf } from './job-files.ts';
import { type Configuration, keyOrderOf, type Pair, partitionerOf, sortPairs } from './shuffle.ts';

const MAX_TASKS = 1000;
const FRAMEWORK = 'Map-Reduce Framework';

/** A job's figures, by group and name, in the order in which they are first counted. */
export class Counters {
  readonly #groups = new Map<string, Map<string, number>>();

  add(group: string, name: string, amount: number): void {
    const counters = this.#groups.get(group) ?? new Map<string, number>();
    this.#groups.set(group, counters.set(name, (counters.get(name) ?? 0) + amount));
  }

  describe(): string {
    const groups = [...this.#groups];
    const lines = groups.flatMap(([group, counters]) => [
      `\t${group}`,
      ...Array.from(counters, ([name, value]) => `\t\t${name}=${value}`),
    ]);
    return [`Counters: ${lines.length - groups.length}`, ...lines].join('\n');
  }
}

export interface Task {
  /** As in `attempt_1709285400000_0001_m_000000_0`. */
  readonly id: string;
  readonly partition: number;
  readonly counters: Counters;
}

/** Takes pairs in the order of their keys. */
export type Reducer = (pairs: readonly Pair[], task: Task) => Promise<readonly Pair[]>;

export interface Job {
  readonly configuration: Configuration;
  readonly inputs: readonly string[];
  readonly output: string;
  /** The `r` of `part-r-00000`, which Hadoop's newer interface writes. */
  readonly marksParts: boolean;
  readonly map: (split: Split, task: Task) => Promise<readonly Pair[]>;
  readonly combine?: Reducer;
  readonly reduce: Reducer;
}

export function log(process: Process, source: string, message: string): Promise<void> {
  const time = new Date().toISOString().slice(0, 23).replace('T', ' ').replace('.', ',');
  return process.stderr.write(joinLines([`${time} INFO ${source}: ${message}`]));
}

function taskCount(configuration: Configuration, key: string): number {
  const text = configuration.get(key) ?? '1';
  return /^\d+$/.test(text) && Number(text) <= MAX_TASKS
    ? Number(text)
    : fail(`${key} must be a whole number up to ${MAX_TASKS}, not ${text}`);
}

/** Gives the work a local directory, and removes it afterwards. */
export async function inScratchDirectory<T>(
  process: Process,
  work: (directory: string) => Promise<T>,
): Promise<T> {
  const directory = `/tmp/hadoop-job-${Math.random().toString(36).slice(2)}`;
  await process.files.makeDirectory(directory, { parents: true });
  try {
    return await work(directory);
  } finally {
    await process.files.remove(directory);
  }
}

/** The output directory appears whole, or not at all. */
async function commit(
  process: Process,
  output: string,
  parts: ReadonlyMap<string, Uint8Array>,
): Promise<void> {
  await inScratchDirectory(process, async (directory) => {
    for (const [name, bytes] of parts) await process.files.write(`${directory}/${name}`, bytes);
    await process.files.write(`${directory}/_SUCCESS`, '');
    await dfs(process, '-mkdir', '-p', output.replace(/[^/]*\/*$/, '') || '.');
    await dfs(process, '-put', directory, output);
  });
}

let jobsStarted = 0;

/** Map, combine, partition, sort and reduce, one task after another, with Hadoop's log. */
export async function runJob(job: Job, process: Process): Promise<void> {
  const { configuration, output } = job;
  const say = (message: string): Promise<void> => log(process, 'mapreduce.Job', message);
  const reducers = taskCount(configuration, 'mapreduce.job.reduces');
  const [partitionOf, order] = [partitionerOf(configuration, reducers), keyOrderOf(configuration)];
  if (await exists(process, output))
    fail(`org.apache.hadoop.mapred.FileAlreadyExistsException: Output directory ${output} already exists`);
  const files = await listInputs(process, job.inputs);
  const inputBytes = files.reduce((sum, { size }) => sum + size, 0);
  const goalBytes = Math.floor(inputBytes / (taskCount(configuration, 'mapreduce.job.maps') || 1));
  const splits: Split[] = [];
  for (const { path } of files)
    for await (const split of splitsOf(process, path, goalBytes)) splits.push(split);

  const name = `${Date.now()}_${String(++jobsStarted).padStart(4, '0')}`;
  await log(process, 'mapred.FileInputFormat', `Total input files to process : ${files.length}`);
  await log(process, 'mapreduce.JobSubmitter', `number of splits:${splits.length}`);
  await say(`Running job: job_${name}`);
  await say(' map 0% reduce 0%');
  const counters = new Counters();
  counters.add('Job Counters ', 'Launched map tasks', splits.length);
  if (reducers > 0) counters.add('Job Counters ', 'Launched reduce tasks', reducers);
  const task = (kind: 'm' | 'r', partition: number): Task => ({
    id: `attempt_${name}_${kind}_${String(partition).padStart(6, '0')}_0`,
    partition,
    counters,
  });
  const parts = new Map<string, Uint8Array>();
  const separator = configuration.get('mapreduce.output.textoutputformat.separator') ?? '\t';
  const write = (kind: 'm' | 'r', at: number, pairs: readonly Pair[]): unknown =>
    parts.set(
      `part-${job.marksParts ? `${kind}-` : ''}${String(at).padStart(5, '0')}`,
      bytesOfLines(pairs.map(({ key, value }) => key + separator + value)),
    );

  const shuffled = Array.from({ length: reducers }, (): (readonly Pair[])[] => []);
  for (const [at, split] of splits.entries()) {
    const pairs = await job.map(split, task('m', at));
    counters.add(FRAMEWORK, 'Map input records', split.lines.length);
    counters.add(FRAMEWORK, 'Map output records', pairs.length);
    const partitions = shuffled.map((): Pair[] => []);
    if (reducers === 0) write('m', at, pairs);
    else for (const pair of pairs) partitions[partitionOf(pair.key)]!.push(pair);
    for (const [reducer, share] of partitions.entries()) {
      await process.checkpoint();
      const combined =
        share.length > 0 && (await job.combine?.(sortPairs(share, order).pairs, task('m', at)));
      counters.add(FRAMEWORK, 'Combine input records', combined ? share.length : 0);
      counters.add(FRAMEWORK, 'Combine output records', combined ? combined.length : 0);
      shuffled[reducer]!.push(combined || share);
    }
  }
  await say(' map 100% reduce 0%');
  for (const [at, shares] of shuffled.entries()) {
    const { pairs, groups } = sortPairs(shares.flat(), order);
    const reduced = await job.reduce(pairs, task('r', at));
    counters.add(FRAMEWORK, 'Reduce input groups', groups);
    counters.add(FRAMEWORK, 'Reduce input records', pairs.length);
    counters.add(FRAMEWORK, 'Reduce output records', reduced.length);
    write('r', at, reduced);
  }
  if (reducers > 0) await say(' map 100% reduce 100%');

  await commit(process, output, parts);
  counters.add('File Input Format Counters ', 'Bytes Read', inputBytes);
  for (const { length } of parts.values())
    counters.add('File Output Format Counters ', 'Bytes Written', length);
  await say(`Job job_${name} completed successfully`);
  await say(counters.describe());
}
