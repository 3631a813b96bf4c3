import { Bash, InMemoryFs } from 'just-bash/browser';
import { parseOptions } from '../system/options.ts';
import type { Process } from '../system/process.ts';
import { MAX_HELD_BYTES } from '../system/streams.ts';

const FLAGS: Record<string, string> = {
  jq: 'r|raw-output c|compact-output e|exit-status s|slurp n|null-input j|join-output S|sort-keys R|raw-input M|monochrome-output tab arg argjson',
  rg: 'i|ignore-case v|invert-match n|line-number N|no-line-number c|count l|files-with-matches o|only-matching w|word-regexp F|fixed-strings e= g|glob= A= B= C=',
  fold: 'w|width= s|spaces b|bytes',
  expand: 't|tabs= i|initial',
  unexpand: 't|tabs= a|all',
  strings: 'n= a',
};

/** Tools that labs seldom use are just-bash's. Each is given a copy of the files that it names. */
export async function borrowed({
  name,
  args,
  files,
  stdin,
  stdout,
  stderr,
  launch,
  signal,
}: Process): Promise<number> {
  const options = parseOptions(args, FLAGS[name]!);
  const fs = new InMemoryFs({}, { maxTotalBytes: MAX_HELD_BYTES });
  await fs.mkdir(launch.directory, { recursive: true });
  const paths: string[] = [];
  for (const operand of options.operands.slice(name === 'jq' ? 1 : 0))
    if (await files.stat(operand)) paths.push(operand);
  const readsInput =
    paths.length === 0 && !(name === 'jq' && options.has('n')) && !(name === 'rg' && stdin.isTerminal);
  for (const top of paths.length === 0 && name === 'rg' && !readsInput ? ['.'] : paths)
    for await (const [path, { kind }] of files.walk(top))
      if (kind === 'file') await fs.writeFile(files.absolute(path), await (await files.open(path)).bytes());
  await fs.writeFile('/.in', readsInput ? await stdin.bytes() : '');
  const executionLimits = { maxStringLength: MAX_HELD_BYTES, maxOutputSize: MAX_HELD_BYTES };
  // `defenseInDepth` would replace `Function` in the whole thread, and the engine compiles its queries with that.
  const bash = new Bash({ fs, cwd: launch.directory, defenseInDepth: false, executionLimits });
  const result = await bash.exec(`${name} </.in >/.out`, { args: [...args], signal });
  await stdout.write(await fs.readFileBuffer('/.out'));
  await stderr.write(result.stderr);
  return result.exitCode;
}
