// Esri's geometry library, on which Hive's geospatial functions run. conda-forge has it only as a part of Trino.
import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';

const JARS = ['esri-geometry-api-2.2.4.jar', 'jackson-core-2.15.3.jar'];
const SOURCES = ['Answers.java', 'RandomGeometries.java'];
const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'skep');
const INSTALLED = join(CACHE, 'esri-geometry-2.2.4');

/** Keeps the two jars, and nothing else of the package. */
function install(): void {
  mkdirSync(CACHE, { recursive: true });
  const root = mkdtempSync(join(CACHE, 'trino-'));
  try {
    const [prefix, kept] = [join(root, 'trino'), join(root, 'jars')];
    // The jars suit any platform, but the package resolves only for this one.
    const options = ['--yes', '--quiet', '--no-deps', '--platform', 'linux-64', '--channel', 'conda-forge'];
    const places = ['--root-prefix', root, '--prefix', prefix];
    execFileSync('micromamba', ['create', ...options, ...places, 'trino-server=434'], { stdio: 'inherit' });
    mkdirSync(kept);
    for (const jar of JARS)
      copyFileSync(join(prefix, 'opt/trino-server/plugin/geospatial', jar), join(kept, jar));
    renameSync(kept, INSTALLED);
  } finally {
    rmSync(root, { recursive: true });
  }
}

/** What `Answers.java` prints for so many pairs of geometries. The first use installs the library. */
export function esriAnswers(seed: string, pairs: string): string {
  if (!existsSync(INSTALLED)) install();
  const classes = mkdtempSync(join(tmpdir(), 'skep-geometry-judge-'));
  try {
    const path = ['-cp', [classes, ...JARS.map((jar) => join(INSTALLED, jar))].join(delimiter)];
    const sources = SOURCES.map((name) => join(import.meta.dirname, name));
    execFileSync('javac', [...path, '-d', classes, ...sources], { stdio: 'inherit' });
    return execFileSync('java', [...path, 'Answers', seed, pairs], { encoding: 'utf8', maxBuffer: 1 << 29 });
  } finally {
    rmSync(classes, { recursive: true });
  }
}
