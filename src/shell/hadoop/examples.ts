import { javaPattern } from '../../engine/hadoop-commands.ts';
import { fail } from '../system/failure.ts';
import type { Process } from '../system/process.ts';
import { byteString, bytesOf, bytesOfByteString, textOf } from '../system/text.ts';
import { parseJobOptions } from './job-options.ts';
import { type Job, runJob } from './job.ts';
import type { Pair } from './shuffle.ts';

async function sum(pairs: readonly Pair[]): Promise<Pair[]> {
  const totals = new Map<string, number>();
  for (const { key, value } of pairs) totals.set(key, (totals.get(key) ?? 0) + Number(value));
  return Array.from(totals, ([key, total]) => ({ key, value: String(total) }));
}

/** A job that counts what `find` finds in each line. */
function counting(
  find: (line: string) => readonly string[],
): Pick<Job, 'map' | 'combine' | 'reduce' | 'marksParts'> {
  return {
    marksParts: true,
    map: async ({ lines }) => lines.flatMap((line) => find(line).map((key) => ({ key, value: '1' }))),
    combine: sum,
    reduce: sum,
  };
}

export async function wordCount(args: readonly string[], process: Process): Promise<void> {
  const { configuration, operands } = parseJobOptions(args);
  if (operands.length < 2) fail('Usage: wordcount <in> [<in>...] <out>', 2);
  const job = counting((line) => line.match(/[^ \t\n\r\f]+/g) ?? []);
  await runJob({ ...job, configuration, inputs: operands.slice(0, -1), output: operands.at(-1)! }, process);
}

/** Counts the matches, and lists the most frequent first. Hadoop sorts in a second job, and Skep in the reducer. */
export async function grep(args: readonly string[], process: Process): Promise<void> {
  const { configuration, operands } = parseJobOptions(args);
  const [input, output, source, group = '0'] = operands;
  if (source === undefined) fail('Usage: grep <inDir> <outDir> <regex> [<group>]', 2);
  const pattern = javaPattern(source).every;
  const job = counting((line) =>
    Array.from(textOf(bytesOfByteString(line)).matchAll(pattern), (match) =>
      byteString(bytesOf(match[Number(group)] ?? fail(`No group ${group}`))),
    ),
  );
  const reduce: Job['reduce'] = async (pairs) =>
    (await sum(pairs))
      .reverse()
      .sort((left, right) => Number(right.value) - Number(left.value))
      .map(({ key, value }) => ({ key: value, value: key }));
  configuration.set('mapreduce.job.reduces', '1');
  await runJob({ ...job, reduce, configuration, inputs: [input!], output: output! }, process);
}
