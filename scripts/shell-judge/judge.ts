// Types command lines, one by one, into Skep's shell and into real bash with the GNU tools, and compares the
// output, the exit code, whether there was a complaint, and the files that are left.
//   tsx scripts/shell-judge/judge.ts [--seed N] [--combinations N] [--quiet] [SESSION...]
import { readdirSync, readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { combinations } from './combinations.ts';
import { inBash, inSkep, type Session, type Transcript } from './transcripts.ts';

const LINES = new URL('lines/', import.meta.url);

/** `## NAME` starts a session in a fresh folder. A command is one line, or all that is between `#{` and `#}`. */
function handouts(): Session[] {
  return readdirSync(LINES)
    .filter((name) => name.endsWith('.txt'))
    .flatMap((name) => readFileSync(new URL(name, LINES), 'utf8').split(/^## /m).slice(1))
    .map((text) => {
      const [name, ...commands] = Array.from(
        text.matchAll(/^#\{\n([^]*?)\n#\}$|^.+/gm),
        ([line, block]) => block ?? line,
      );
      return { name, commands };
    });
}

function shown(value: unknown) {
  const text = JSON.stringify(value) ?? 'nothing';
  return text.length > 500 ? `${text.slice(0, 500)}...` : text;
}

function differences({ commands }: Session, bash: Transcript, skep: Transcript) {
  const lines = commands.flatMap((command, at) => {
    const [expected, actual] = [bash.results[at], skep.results[at]];
    const isSame =
      expected.stdout === actual.stdout &&
      expected.exitCode === actual.exitCode &&
      (expected.stderr === '') === (actual.stderr === '');
    return isSame
      ? []
      : [`$ ${command}\n  bash ${shown(Object.values(expected))}\n  Skep ${shown(Object.values(actual))}`];
  });
  const files = [...new Set([...bash.files.keys(), ...skep.files.keys()])]
    .filter((path) => bash.files.get(path) !== skep.files.get(path))
    .map(
      (path) => `file ${path}\n  bash ${shown(bash.files.get(path))}\n  Skep ${shown(skep.files.get(path))}`,
    );
  return { lines, files };
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: 'string', default: '1' },
    combinations: { type: 'string', default: '2000' },
    quiet: { type: 'boolean' },
  },
});
const kinds = {
  'handout lines': handouts(),
  combinations: combinations(Number(values.seed), Number(values.combinations)),
};
for (const [kind, all] of Object.entries(kinds)) {
  const sessions = all.filter(({ name }) => positionals.length === 0 || positionals.includes(name));
  let [total, wrongLines, wrongFiles] = [0, 0, 0];
  for (const session of sessions) {
    const bash = inBash(session);
    const { lines, files } = differences(session, bash, await inSkep(session, bash.directory));
    total += session.commands.length;
    wrongLines += lines.length;
    wrongFiles += files.length;
    if (!values.quiet) for (const text of [...lines, ...files]) console.log(`[${session.name}] ${text}`);
  }
  console.log(`${kind}: ${total - wrongLines} of ${total} agree; ${wrongFiles} files differ`);
  if (wrongLines + wrongFiles > 0) process.exitCode = 1;
}
