import { fail } from '../system/failure.ts';
import type { Process } from '../system/process.ts';
import { grep, wordCount } from './examples.ts';
import { streaming } from './streaming.ts';

const EXAMPLES = new Map([
  ['wordcount', wordCount],
  ['grep', grep],
]);

/** `yarn jar`, `hadoop jar` and `mapred streaming`. Hadoop's own jars are known by name, wherever a handout has them. */
export async function yarn(process: Process): Promise<void> {
  const [command, ...args] = process.args;
  if (command === 'streaming') return streaming(args, process);
  if (command !== 'jar')
    fail(`Skep has only yarn jar and mapred streaming. A job ends before the prompt returns.`);
  const [jar = fail('Usage: hadoop jar <jar> [args...]'), ...rest] = args;
  // A search of the disk for the jar, or a variable that names it, gives nothing here.
  if (jar.startsWith('-')) return streaming(args, process);
  if (/streaming[^/]*$/.test(jar)) return streaming(rest, process);
  if (!/hadoop[^/]*examples[^/]*$/.test(jar))
    fail(
      `Skep cannot run the Java in ${jar}. It runs hadoop-streaming.jar, and wordcount and grep of hadoop-mapreduce-examples.jar.`,
    );
  const example =
    EXAMPLES.get(rest[0] ?? '') ?? fail(`Of Hadoop's example programs, Skep has wordcount and grep.`, 255);
  return example(rest.slice(1), process);
}
