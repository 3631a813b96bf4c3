import { type Command, type CommandContext, defineCommand } from 'just-bash/browser';

/** just-bash's own commands, taught what labs use and it gets wrong or lacks. */
export function mendedCommands(): Command[] {
  return [
    defineCommand('awk', async (args, context) => context.origCommand!(await awkArguments(args, context))),
    // Hive separates fields with \001.
    defineCommand('tr', (args, { origCommand }) => origCommand!(args.map(withoutOctalEscapes))),
  ];
}

function withoutOctalEscapes(set: string): string {
  return set.replace(/\\([0-7]{1,3})|\\./g, (escape, digits?: string) =>
    digits === undefined ? escape : String.fromCharCode(parseInt(digits, 8)),
  );
}

/** Reads the program of `-f`, and sets variables in a BEGIN block, since `-v` has no effect on FS, OFS or ORS. */
async function awkArguments(args: readonly string[], { fs, cwd }: CommandContext): Promise<string[]> {
  const words = [...args];
  const options: string[] = [];
  const assignments: string[] = [];
  let program: string | undefined;
  while (/^-[Fvf]/.test(words[0] ?? '')) {
    const word = words.shift()!;
    const [option, value] = [word.slice(0, 2), word.slice(2) || (words.shift() ?? '')];
    if (option === '-f') program = `${program ?? ''}${await fs.readFile(fs.resolvePath(cwd, value))}\n`;
    else if (option === '-v' && /^(FS|OFS|ORS)=/.test(value)) assignments.push(value);
    else options.push(option, value);
  }
  program ??= words.shift();
  if (program === undefined || program.startsWith('-')) return [...args];
  while (/^[a-z_]\w*=/i.test(words[0] ?? '')) assignments.push(words.shift()!);
  const begin = assignments.map(
    (text) => `BEGIN { ${text.replaceAll('"', '\\"').replace(/=(.*)/s, '="$1"')} }\n`,
  );
  return [...options, begin.join('') + program, ...words];
}
