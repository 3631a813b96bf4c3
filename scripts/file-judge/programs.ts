/** The other programs that judge Skep's files: Python from conda-forge, and Debian's LibreOffice. */

import { execFile, execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';

const PACKAGES = ['python', 'pandas', 'pyarrow', 'openpyxl'];
const CACHE = process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache');
/** Named after its packages, so that a change to the list makes a new one. */
const ENVIRONMENT = join(CACHE, 'skep', PACKAGES.join('-'));
const INSTALLED = join(ENVIRONMENT, '.installed');

const run = promisify(execFile);

function installPython(): void {
  const create = ['create', '--yes', '--quiet', '--prefix', ENVIRONMENT, '--channel', 'conda-forge'];
  execFileSync('micromamba', [...create, ...PACKAGES], { stdio: 'inherit' });
  writeFileSync(INSTALLED, '');
}

async function runScript(interpreter: string, script: string, args: readonly string[]): Promise<string> {
  const command = ['-B', join(import.meta.dirname, script), ...args];
  return (await run(interpreter, command, { maxBuffer: 1 << 28 })).stdout;
}

/** Runs a script of this folder, and gives what it prints. The first use installs Python. */
export async function python(script: string, ...args: string[]): Promise<string> {
  if (!existsSync(INSTALLED)) installPython();
  return runScript(join(ENVIRONMENT, 'bin', 'python'), script, args);
}

/** The same, with Debian's Python. It needs python3-avro, python3-snappy and python3-zstandard. */
export function debianPython(script: string, ...args: string[]): Promise<string> {
  return runScript('/usr/bin/python3', script, args);
}

/** Has LibreOffice open each file and save it in `folder`. `filter` is as in `xlsx` or `csv:NAME:OPTIONS`. */
export async function libreOffice(
  files: readonly string[],
  filter: string,
  folder: string,
  ...options: string[]
): Promise<void> {
  // With a profile of its own, it does not hand the work to an instance that is already open.
  const profile = `-env:UserInstallation=${pathToFileURL(join(folder, '..', 'profile')).href}`;
  await run('soffice', [
    profile,
    '--headless',
    ...options,
    '--convert-to',
    filter,
    '--outdir',
    folder,
    ...files,
  ]);
}
