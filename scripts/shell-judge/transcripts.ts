import { execFileSync } from 'node:child_process';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { localConnection } from '../../src/connection/local/local-connection.ts';
import { openWorkspace, type ShellResult } from '../../src/node/index.ts';
import { SAMPLE_FILES } from './sample-files.ts';

export interface Session {
  readonly name: string;
  readonly commands: readonly string[];
}

export interface Transcript {
  readonly results: ShellResult[];
  /** The mode and the bytes of what is left in the folder, by path. */
  readonly files: Map<string, string>;
}

const SECONDS_PER_COMMAND = 20;

function entry(mode: number, bytes?: Uint8Array) {
  return `${(mode & 0o777).toString(8)} ${bytes ? Buffer.from(bytes).toString('latin1') : 'directory'}`;
}

/** One bash runs all the commands, so that its state lasts. Each starts with the `$?` of the one before. */
export function inBash({ commands }: Session): Transcript & { directory: string } {
  const root = realpathSync(mkdtempSync(`${tmpdir()}/shell-judge-`));
  const directory = `${root}/home`;
  try {
    for (const folder of ['home', 'bin']) mkdirSync(`${root}/${folder}`, 0o755);
    // Debian's own awk and sh are mawk and dash. The machines of the handouts have gawk and bash.
    for (const [name, target] of [
      ['awk', 'gawk'],
      ['sh', 'bash'],
    ])
      symlinkSync(execFileSync('which', [target], { encoding: 'utf8' }).trim(), `${root}/bin/${name}`);
    for (const [name, text] of SAMPLE_FILES) writeFileSync(`${directory}/${name}`, text, { mode: 0o644 });
    const steps = commands.map((command, at) => {
      const quoted = `'${command.replaceAll("'", "'\\''")}'`;
      return `(exit $__status); eval ${quoted} >${root}/${at}.out 2>${root}/${at}.err; __status=$?; echo $__status >${root}/${at}.status`;
    });
    writeFileSync(
      `${root}/driver`,
      ['shopt -s expand_aliases; umask 022; __status=0', ...steps, ''].join('\n'),
    );
    execFileSync('bash', ['--norc', `${root}/driver`], {
      cwd: directory,
      stdio: 'ignore',
      timeout: 60_000,
      env: {
        PATH: `${root}/bin:/usr/bin:/bin`,
        HOME: directory,
        USER: 'maria_dev',
        LANG: 'C.UTF-8',
        TZ: 'UTC',
      },
    });
    const read = (name: string) => readFileSync(`${root}/${name}`, 'utf8');
    const results = commands.map((_, at) => ({
      stdout: read(`${at}.out`),
      // Whether `head` leaves before xargs is done is a race.
      stderr: read(`${at}.err`).replace(/xargs: .* signal 13\n/, ''),
      exitCode: Number(read(`${at}.status`)),
    }));
    const files = new Map<string, string>();
    for (const path of readdirSync(directory, { recursive: true, encoding: 'utf8' })) {
      const status = statSync(`${directory}/${path}`);
      files.set(path, entry(status.mode, status.isFile() ? readFileSync(`${directory}/${path}`) : undefined));
    }
    return { directory, results, files };
  } finally {
    rmSync(root, { recursive: true });
  }
}

export async function inSkep({ commands }: Session, directory: string): Promise<Transcript> {
  const workspace = await openWorkspace();
  for (const [name, text] of SAMPLE_FILES) await workspace.writeFile(`file://${directory}/${name}`, text);
  const shell = await workspace.openShell();
  await shell.run(`HOME=${directory}; cd`);
  const results: ShellResult[] = [];
  for (const command of commands) {
    const running = shell.run(command, { signal: AbortSignal.timeout(SECONDS_PER_COMMAND * 1000) });
    results.push(await running.catch((error) => ({ stdout: '', stderr: String(error), exitCode: -1 })));
  }
  const { files: disk } = await localConnection(workspace);
  const files = new Map<string, string>();
  for (const { path, kind, mode } of await disk.search(`file://${directory}`, '', Infinity)) {
    const name = path.slice(`file://${directory}/`.length);
    if (name) files.set(name, entry(mode, kind === 'file' ? await workspace.readFile(path) : undefined));
  }
  await workspace.close();
  return { results, files };
}
