import type { Stage, StageGraph } from '../../engine/explanations.ts';

/** On one node, Hive joins small files into splits of up to this size. */
const SPLIT_BYTES = 256_000_000;

function bytesRead({ operators }: Stage): number {
  return operators.reduce((sum, { bytes = 0 }) => sum + bytes, 0);
}

function mappersFor(bytes: number): number {
  return Math.max(1, Math.ceil(bytes / SPLIT_BYTES));
}

/** What a MapReduce job has: the stages that feed a reducer, or only those that write the result. */
interface Job {
  readonly bytes: number;
  readonly reducers: number;
}

function reducersOf(stage: Stage, { job }: StageGraph): number {
  return stage.hasOneReducer ? 1 : job!.reducers;
}

function jobsOf(graph: StageGraph): Job[] {
  const byName = new Map(graph.stages.map((stage) => [stage.name, stage]));
  const sources = ({ inputs }: Stage): Stage[] => inputs.map(({ stage }) => byName.get(stage)!);
  /** What is read from tables on the way to a stage, since the last reducer. */
  const bytesBefore = (stage: Stage): number =>
    sources(stage).reduce(
      (sum, source) => sum + (source.kind === 'reduce' ? 0 : bytesBefore(source)),
      bytesRead(stage),
    );
  const last = graph.stages.at(-1)!;
  return graph.stages
    .filter((stage) => stage.kind === 'reduce' || stage === last)
    .map((stage) => ({
      bytes: bytesBefore(stage),
      reducers: stage.kind === 'reduce' ? reducersOf(stage, graph) : 0,
    }));
}

function mapReduceLines(jobs: readonly Job[]): string[] {
  return [
    `Total jobs = ${jobs.length}`,
    ...jobs.flatMap(({ bytes, reducers }, at) => [
      `Launching Job ${at + 1} out of ${jobs.length}`,
      `Hadoop job information for Stage-${at + 1}: number of mappers: ${mappersFor(bytes)}; number of reducers: ${reducers}`,
      `Stage-${at + 1} map = 100%,  reduce = ${reducers > 0 ? 100 : 0}%`,
    ]),
    'MapReduce Jobs Launched:',
    ...jobs.map(({ bytes, reducers }, at) =>
      [
        `Stage-Stage-${at + 1}: Map: ${mappersFor(bytes)}`,
        ...(reducers > 0 ? [`Reduce: ${reducers}`] : []),
        ...(bytes > 0 ? [`HDFS Read: ${bytes}`] : []),
        'SUCCESS',
      ].join('  '),
    ),
  ];
}

function tezLines(graph: StageGraph): string[] {
  const vertices = graph.stages
    .filter(({ kind }) => kind !== 'union')
    .map((stage) => {
      const tasks = stage.kind === 'map' ? mappersFor(bytesRead(stage)) : reducersOf(stage, graph);
      return `${stage.name}: ${tasks}/${tasks}`;
    });
  return ['Total jobs = 1', 'Launching Job 1 out of 1', vertices.join('\t')];
}

/** What Hive logs of the jobs of a statement, from the plans that ran. */
export function jobLines(launched: readonly StageGraph[], isTez: boolean): string[] {
  return isTez ? launched.flatMap(tezLines) : mapReduceLines(launched.flatMap(jobsOf));
}
