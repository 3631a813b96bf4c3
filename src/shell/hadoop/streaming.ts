import { fail } from '../system/failure.ts';
import { baseName } from '../system/file-system.ts';
import type { Process } from '../system/process.ts';
import { Input } from '../system/streams.ts';
import { byteString } from '../system/text.ts';
import { splitCommand } from '../transform.ts';
import { aggregate } from './aggregate.ts';
import { bytesOfLines, capture, dfs, linesOf } from './job-files.ts';
import { type JobOptions, parseJobOptions, splitAssignment } from './job-options.ts';
import { inScratchDirectory, log, type Reducer, runJob, type Task } from './job.ts';
import type { Pair } from './shuffle.ts';

const OPTIONS = 'input output mapper reducer combiner file numReduceTasks cmdenv partitioner'.split(' ');
const USAGE =
  'Usage: mapred streaming -input PATH -output DIRECTORY -mapper COMMAND [-reducer COMMAND] [-files A,B]';
const COUNTER_LINE = /^reporter:counter:([^,\n]*),([^,\n]*),(-?\d+)\s*$/gm;
const KEPT_ERROR_CHARACTERS = 2000;

/** The key is what stands before the n-th separator, or else the whole line. */
function pairOf(line: string, separator: string, keyFields: number): Pair {
  let end = -separator.length;
  for (let field = 0; field < keyFields; field++) {
    end = line.indexOf(separator, end + separator.length);
    if (end < 0) return { key: line, value: '' };
  }
  return { key: line.slice(0, end), value: line.slice(end + separator.length) };
}

/** Copies what `-file` and `-files` name, under its own name or the one after `#`. */
async function shipFiles(paths: readonly string[], directory: string, process: Process): Promise<void> {
  for (const [path = '', name = baseName(path)] of paths.map((given) => given.split('#'))) {
    const target = `${directory}/${name}`;
    if (path.startsWith('hdfs:')) await dfs(process, '-get', path, target);
    else
      await process.files.transfer(
        'copy',
        (await process.files.require(path.replace(/^file:\/*/, '/'))).path.slice('file://'.length),
        target,
      );
    await process.files.setPermissions(target, { mode: 0o755 });
  }
}

/** Runs the commands of one job. */
class StreamingTasks {
  readonly #process: Process;
  readonly #options: JobOptions;
  readonly #directory: string;

  constructor(process: Process, options: JobOptions, directory: string) {
    this.#process = process;
    this.#options = options;
    this.#directory = directory;
  }

  /** `side` says whose settings cut the output into keys and values. */
  async run(
    command: string,
    side: 'map' | 'reduce',
    lines: readonly string[],
    task: Task,
    variables: Record<string, string> = {},
  ): Promise<Pair[]> {
    const { configuration } = this.#options;
    const { exitCode, output, errors } = await capture(
      this.#process,
      await this.#wordsOf(command),
      Input.of(bytesOfLines(lines)),
      { directory: this.#directory, environment: this.#environment(task, variables) },
    );
    if (exitCode !== 0) {
      const advice =
        exitCode === 127
          ? '\nName the script with -files, and give it a #! line or write python before it.'
          : '';
      fail(
        `Task Id : ${task.id}, Status : FAILED\nError: java.lang.RuntimeException: PipeMapRed.waitOutputThreads(): subprocess failed with code ${exitCode}\n${errors.slice(-KEPT_ERROR_CHARACTERS).trimEnd()}${advice}\nStreaming Command Failed!`,
      );
    }
    for (const [, group, name, amount] of errors.matchAll(COUNTER_LINE))
      task.counters.add(group!, name!, Number(amount));
    const separator = configuration.get(`stream.${side}.output.field.separator`) || '\t';
    const keyFields = Number(configuration.get(`stream.num.${side}.output.key.fields`) ?? 1);
    return linesOf(byteString(await output.bytes())).map((line) => pairOf(line, separator, keyFields));
  }

  reducer(command: string | undefined, side: 'map' | 'reduce'): Reducer {
    if (command === undefined || command.endsWith('.IdentityReducer')) return async (pairs) => pairs;
    if (command === 'aggregate') return aggregate;
    const separator = this.#options.configuration.get('stream.reduce.input.field.separator') ?? '\t';
    return (pairs, task) =>
      this.run(
        command,
        side,
        pairs.map(({ key, value }) => key + separator + value),
        task,
      );
  }

  /** A script beside the task is found by its name alone. */
  async #wordsOf(command: string): Promise<string[]> {
    const [program = '', ...args] = splitCommand(command);
    if (program.startsWith('org.apache.')) fail(`Skep cannot run the Java class ${program}`);
    const { files } = this.#process;
    const isElsewhere = program.startsWith('/') && (await files.stat(program))?.mode === 0o755;
    const beside = `${this.#directory}/${baseName(program)}`;
    return [!isElsewhere && (await files.stat(beside))?.kind === 'file' ? beside : program, ...args];
  }

  /** A task finds the job's settings in its environment, with underscores for dots. */
  #environment({ id, partition }: Task, variables: Record<string, string>): Map<string, string> {
    const { configuration, values } = this.#options;
    const settings = {
      ...Object.fromEntries(configuration),
      ...variables,
      'mapreduce.task.attempt.id': id,
      'mapreduce.task.partition': String(partition),
    };
    return new Map([
      ...this.#process.environment,
      ...Object.entries(settings).map(([key, value]) => [key.replace(/\W/g, '_'), value] as const),
      ...(values.get('cmdenv') ?? []).map(splitAssignment),
    ]);
  }
}

/** Hadoop Streaming. Without shipped files, tasks run in the user's directory, as in Hadoop's local mode. */
export async function streaming(args: readonly string[], process: Process): Promise<void> {
  const options = parseJobOptions(args, OPTIONS);
  const { configuration, values, operands } = options;
  const last = (name: string): string | undefined => values.get(name)?.at(-1);
  if (operands.length > 0)
    fail(
      `Found ${operands.length} unexpected arguments on the command line [${operands.join(', ')}]\n${USAGE}`,
    );
  const inputs = values.get('input') ?? fail(`Required argument: -input <name>\n${USAGE}`);
  const output = last('output') ?? fail(`Required argument: -output\n${USAGE}`);
  const mapper = last('mapper') ?? fail(`Required argument: -mapper\n${USAGE}`);
  const [reducers, partitioner] = [
    last('reducer') === 'NONE' ? '0' : last('numReduceTasks'),
    last('partitioner'),
  ];
  if (reducers) configuration.set('mapreduce.job.reduces', reducers);
  if (partitioner) configuration.set('mapreduce.job.partitioner.class', partitioner);
  const shipped = [
    ...(values.get('file') ?? []),
    ...(values.get('files') ?? []).flatMap((list) => list.split(',')),
  ];
  await inScratchDirectory(process, async (scratch) => {
    await shipFiles(shipped, scratch, process);
    const tasks = new StreamingTasks(
      process,
      options,
      shipped.length > 0 ? scratch : process.launch.directory,
    );
    const combiner = last('combiner');
    await runJob(
      {
        configuration,
        inputs,
        output,
        marksParts: false,
        map: ({ path, lines }, task) =>
          tasks.run(mapper, 'map', lines, task, { 'mapreduce.map.input.file': path, 'map.input.file': path }),
        combine: combiner === undefined ? undefined : tasks.reducer(combiner, 'map'),
        reduce: tasks.reducer(last('reducer'), 'reduce'),
      },
      process,
    );
  });
  await log(process, 'streaming.StreamJob', `Output directory: ${output}`);
}
