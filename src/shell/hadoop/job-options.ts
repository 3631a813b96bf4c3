import { fail } from '../system/failure.ts';

/** Hadoop 1's names, which most handouts use. */
const OLD_KEYS = new Map([
  ['mapred.reduce.tasks', 'mapreduce.job.reduces'],
  ['mapred.map.tasks', 'mapreduce.job.maps'],
  ['mapred.output.key.comparator.class', 'mapreduce.job.output.key.comparator.class'],
  ['mapred.text.key.comparator.options', 'mapreduce.partition.keycomparator.options'],
  ['mapred.text.key.partitioner.options', 'mapreduce.partition.keypartitioner.options'],
  ['map.output.key.field.separator', 'mapreduce.map.output.key.field.separator'],
  ['mapred.textoutputformat.separator', 'mapreduce.output.textoutputformat.separator'],
  ['mapred.output.compress', 'mapreduce.output.fileoutputformat.compress'],
]);

export interface JobOptions {
  readonly configuration: Map<string, string>;
  /** By name, without the dash. An option may be repeated, and some take several values. */
  readonly values: ReadonlyMap<string, readonly string[]>;
  readonly operands: readonly string[];
}

const GENERIC = ['D', 'jobconf', 'files', 'fs', 'jt', 'libjars'];
const WITH_SEVERAL_VALUES = ['input', 'file'];

export function splitAssignment(text: string): [key: string, value: string] {
  const at = text.indexOf('=');
  return at > 0 ? [text.slice(0, at), text.slice(at + 1)] : fail(`${text} is not KEY=VALUE`);
}

/** Hadoop's generic options, and those that the program names. */
export function parseJobOptions(args: readonly string[], own: readonly string[] = []): JobOptions {
  const words = args.flatMap((word) => (/^-D./.test(word) ? ['-D', word.slice(2)] : [word]));
  const values = new Map<string, string[]>();
  const operands: string[] = [];
  for (let word; (word = words.shift()) !== undefined; ) {
    const name = /^--?(\w+)$/.exec(word)?.[1];
    if (name === undefined) operands.push(word);
    else if (![...GENERIC, ...own].includes(name)) fail(`Skep has no option ${word} for this job`);
    else {
      const given = [...(values.get(name) ?? []), words.shift() ?? fail(`${word} needs a value`)];
      while (WITH_SEVERAL_VALUES.includes(name) && /^[^-]/.test(words[0] ?? '')) given.push(words.shift()!);
      values.set(name, given);
    }
  }
  const assignments = [...(values.get('D') ?? []), ...(values.get('jobconf') ?? [])].map(splitAssignment);
  const configuration = new Map(assignments.map(([key, value]) => [OLD_KEYS.get(key) ?? key, value]));
  if (configuration.get('mapreduce.output.fileoutputformat.compress') === 'true')
    fail("Skep's jobs do not compress their output");
  return { configuration, values, operands };
}
