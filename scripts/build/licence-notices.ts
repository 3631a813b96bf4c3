import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Plugin } from 'vite';

const NOTICES_FILE = 'THIRD-PARTY-NOTICES.txt';
const LEGAL_FILE = /^(licen[cs]e|copying|notice|third-?party-?notice)/i;

/** These ship as bundles that have their own dependencies inside, where the build cannot see them. */
const PREBUNDLED = new Set(['just-bash']);

interface Manifest {
  readonly name: string;
  readonly version: string;
  readonly license?: string;
  readonly author?: string | { readonly name: string };
  readonly dependencies?: Record<string, string>;
}

function manifestOf(folder: string): Manifest {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
}

function packageOf(file: string): string | undefined {
  return /^[^\0]*\/node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file)?.[0];
}

/** Finds a dependency as Node does. */
function installed(name: string, from: string): string {
  const folder = join(from, 'node_modules', name);
  if (existsSync(folder)) return realpathSync(folder);
  if (dirname(from) === from) throw new Error(`${name} is not installed`);
  return installed(name, dirname(from));
}

function withDependencies(folders: readonly string[]): Set<string> {
  const found = new Set(folders);
  for (const folder of found)
    for (const name of Object.keys(manifestOf(folder).dependencies ?? {})) found.add(installed(name, folder));
  return found;
}

function noticeOf(folder: string): string {
  const { name, version, license, author } = manifestOf(folder);
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((file) => file.isFile() && LEGAL_FILE.test(file.name))
    .map((file) => readFileSync(join(folder, file.name), 'utf8').trim());
  if (texts.length === 0) {
    if (!license) throw new Error(`${name} states no licence, so it cannot be bundled`);
    const by = typeof author === 'object' ? author.name : (author ?? `the authors of ${name}`);
    texts.push(`By ${by}. The package holds no licence file; see https://spdx.org/licenses/ for ${license}.`);
  }
  return [`== ${name} ${version}${license ? ` (${license})` : ''}`, ...texts].join('\n\n');
}

/**
 * `collect` notes the packages of a build's code, styles and fonts, and belongs in the workers' builds too, which
 * Vite's own `build.license` leaves out. `write` puts their notices in one file. `builtLater` names the packages
 * of what is built after that, as the service worker is.
 */
export function licenceNotices(builtLater: readonly string[] = []): { collect: Plugin; write: Plugin } {
  const folders = new Set<string>();
  const collect: Plugin = {
    name: 'collect-licences',
    apply: 'build',
    generateBundle(_, bundle) {
      const files = Object.values(bundle).flatMap((output) =>
        output.type === 'chunk' ? output.moduleIds : output.originalFileNames.map((file) => resolve(file)),
      );
      for (const folder of files.map(packageOf)) if (folder) folders.add(folder);
    },
  };
  const write: Plugin = {
    name: 'write-licences',
    apply: 'build',
    generateBundle() {
      const prebundled = [...folders].filter((folder) => PREBUNDLED.has(manifestOf(folder).name));
      const unseen = withDependencies([
        ...prebundled,
        ...builtLater.map((name) => installed(name, resolve())),
      ]);
      // Vite adds some code of its own to every build.
      const notices = new Set([...folders, ...unseen, installed('vite', resolve())].map(noticeOf));
      const heading = 'Skep is under the Apache License 2.0. This build may contain parts of the following.';
      const source = `${[heading, ...[...notices].sort()].join('\n\n\n')}\n`;
      this.emitFile({ type: 'asset', fileName: NOTICES_FILE, source });
    },
  };
  return { collect, write };
}
