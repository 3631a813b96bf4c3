import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { zipSync } from 'fflate';
import { SAMPLES } from './column-kinds.ts';
import { type Engine, type Outcome, play } from './play.ts';
import type { Script } from './scripts.ts';
import { SETTINGS } from './set-forms.ts';

const CACHE = join(homedir(), '.cache', 'skep', 'statement-judge');

/** These halve Hive's time, and change no answer. */
const FOR_SPEED = [
  'hive.warehouse.subdir.inherit.perms=false',
  'hive.merge.mapfiles=false',
  'hive.rpc.query.plan=true',
  'hive.exec.counters.pull.interval=5',
];

async function start(modulePath: string): Promise<Engine> {
  // Most of Hive's code runs a few times only, so Java's optimising compiler costs more than it gains.
  process.env.JAVA_TOOL_OPTIONS = '-XX:TieredStopAtLevel=1';
  const workspace = await (await import(pathToFileURL(resolve(modulePath)).href)).openWorkspace();
  const session = await workspace.openSession();
  await workspace.writeFile(SAMPLES.path, SAMPLES.text);
  for (const sql of SAMPLES.statements) await session.execute(sql);
  const [[, , location]] = await (await session.execute('DESCRIBE DATABASE source')).textRows();
  const root = location.replace(/^file:|\/user\/hive\/.*/g, '');
  // Each job copies Hive's jar, which a job in the same process does not need.
  await workspace.writeFile('/empty.jar', zipSync({}));
  for (const setting of [...FOR_SPEED, `hive.jar.path=${root}/empty.jar`])
    await session.execute(`SET ${setting}`);
  return {
    async execute(sql) {
      const { columns, textRows } = await session.execute(sql);
      const unrooted = (cell: string | null) => cell && cell.replaceAll(root, '');
      return { columns, textRows: async () => (await textRows()).map((row) => row.map(unrooted)) };
    },
    writeFile: (path, text) => workspace.writeFile(path, text),
    async filesBelow(folder) {
      if (!existsSync(root + folder)) return [];
      return readdirSync(root + folder, { recursive: true, encoding: 'utf8' }).map((name) => {
        const path = `${folder}/${name}`;
        return [path, statSync(root + path).isDirectory() ? null : readFileSync(root + path)];
      });
    },
  };
}

/** A real Hive whose outcomes are kept by the script's text. It starts only for a script that it has not seen. */
export class RecordedHive {
  readonly #modulePath: string;
  #engine?: Promise<Engine>;

  constructor(modulePath: string) {
    this.#modulePath = modulePath;
  }

  recorded(script: Script): Outcome[] | undefined {
    const path = this.#pathOf(script);
    return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined;
  }

  async record(script: Script): Promise<Outcome[]> {
    const engine = await (this.#engine ??= start(this.#modulePath));
    // All scripts share one session, so what the last one has SET is put back.
    for (const [key, [usual]] of Object.entries(SETTINGS)) await engine.execute(`SET ${key}=${usual}`);
    const outcomes = await play(script, engine);
    // This throws if Hive has died, whose errors are not worth keeping.
    await engine.execute('USE default');
    mkdirSync(CACHE, { recursive: true });
    writeFileSync(this.#pathOf(script), JSON.stringify(outcomes));
    return outcomes;
  }

  #pathOf(script: Script): string {
    const text = JSON.stringify([SAMPLES, script]);
    return join(CACHE, `${createHash('sha256').update(text).digest('hex')}.json`);
  }
}
