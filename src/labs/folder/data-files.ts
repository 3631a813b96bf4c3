import * as v from 'valibot';
import { homeDirectory, nameOf } from '../../engine/file-system.ts';
import { DEFAULT_USER } from '../../engine/running.ts';
import { LAB_SAMPLES } from '../../samples/lab-samples.ts';
import { toBase64 } from '../formats/base64.ts';
import { type Lab, WorkspacePath } from '../formats/lab.ts';
import type { Folder } from './folder.ts';
import type { Settings } from './handout.ts';
import { chooseFrom, mistake } from './mistake.ts';

const HIDDEN_SEED_OFFSET = 7919;
const LINE_FEED = 10;

interface DataFiles {
  readonly visible: Lab['files'];
  /** The visible files as they were before each folder of added/. */
  readonly earlier: readonly Lab['files'][];
  /** The same paths with other contents; absent if the lab has no hidden data. */
  readonly hidden?: Lab['files'];
}

/** Gathers data/, added/, hidden/ and the samples, and gives each file its path in the workspace. */
export function readDataFiles(folder: Folder, { files: targets, samples, seed }: Settings): DataFiles {
  const visible = new Map([...generate(samples, seed), ...filesIn(folder, 'data/')]);
  const hidden = new Map([...generate(samples, seed + HIDDEN_SEED_OFFSET), ...filesIn(folder, 'hidden/')]);
  for (const name of hidden.keys()) {
    if (!visible.has(name))
      throw mistake(
        `hidden/${name}`,
        `there is no data/${name}`,
        'Name it after the file that it stands in for.',
      );
  }
  for (const name of targets.keys()) {
    const fix = visible.size > 0 ? chooseFrom(name, [...visible.keys()]) : 'Put the file in the folder data.';
    if (!visible.has(name)) throw mistake('lab.md', `files: there is no data/${name}`, fix);
  }
  const paths = new Map([...visible.keys()].sort().map((name) => [name, pathOf(name, targets.get(name))]));
  const twice = [...paths.values()].find((path, index, all) => all.indexOf(path) !== index);
  if (twice) throw mistake('lab.md', `files: two go to ${twice}`, 'End a folder’s path with a slash.');
  const placed = (contents: Folder): Lab['files'] =>
    [...paths].map(([name, path]) => ({ path, base64: toBase64(contents.get(name) ?? visible.get(name)!) }));
  const earlier = withAdditions(visible, folder).map(placed);
  return { visible: earlier.pop()!, earlier, hidden: hidden.size > 0 ? placed(hidden) : undefined };
}

/** The files as they first were, and then after the rows of added/1/, of added/2/ and so on. */
function withAdditions(first: Folder, folder: Folder): Folder[] {
  const rounds = new Map<number, [string, Uint8Array][]>();
  for (const [path, rows] of filesIn(folder, 'added/')) {
    const [, round, name = ''] = /^(\d+)\/(.+)/s.exec(path) ?? [];
    if (!first.has(name))
      throw mistake(
        `added/${path}`,
        'it names no data file',
        'Rows for data/bees.csv go in added/1/bees.csv.',
      );
    rounds.set(Number(round), [...(rounds.get(Number(round)) ?? []), [name, rows]]);
  }
  const editions = [first];
  for (const [, additions] of [...rounds].sort(([a], [b]) => a - b)) {
    const files = new Map(editions.at(-1));
    for (const [name, rows] of additions) files.set(name, appended(files.get(name)!, rows));
    editions.push(files);
  }
  return editions;
}

function appended(file: Uint8Array, rows: Uint8Array): Uint8Array {
  const start = file.length + (file.length === 0 || file.at(-1) === LINE_FEED ? 0 : 1);
  const whole = new Uint8Array(start + rows.length).fill(LINE_FEED);
  whole.set(file);
  whole.set(rows, start);
  return whole;
}

function filesIn(folder: Folder, prefix: string): [string, Uint8Array][] {
  return [...folder].flatMap(([path, bytes]) =>
    path.startsWith(prefix) ? [[path.slice(prefix.length), bytes]] : [],
  );
}

function generate(samples: Settings['samples'], seed: number): [string, Uint8Array][] {
  return [...samples].map(([name, sample]) => {
    const make = LAB_SAMPLES.get(sample);
    if (!make)
      throw mistake(
        'lab.md',
        `samples: there is no "${sample}"`,
        chooseFrom(sample, [...LAB_SAMPLES.keys()]),
      );
    return [name, new TextEncoder().encode(make(seed))];
  });
}

function pathOf(name: string, target = `${homeDirectory(DEFAULT_USER)}/${name}`): string {
  const path = v.safeParse(WorkspacePath, target.endsWith('/') ? target + nameOf(name) : target);
  if (path.success) return path.output;
  throw mistake(
    'lab.md',
    `files: ${name}: ${path.issues[0].message}`,
    `Write, for example, "${name}: /data/".`,
  );
}
