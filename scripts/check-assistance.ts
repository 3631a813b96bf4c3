// npx tsx scripts/check-assistance.ts SUITE...
// Over folders of recorded Hive cases, shows that the editor's checker finds no error in a statement that Skep runs,
// and that the formatter changes no syntax tree and loses no comment.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { Assistant } from '../src/assist/assistant.ts';
import { reflow, shapeOf } from '../src/assist/format/format.ts';
import { localConnection } from '../src/connection/local/local-connection.ts';
import { MAIN_SESSION } from '../src/connection/queries.ts';
import { splitScript, tokenize } from '../src/engine/language.ts';
import { openWorkspace } from '../src/node/index.ts';

interface Step {
  sql?: string;
  error?: unknown;
  upload?: string;
  to?: string;
  gunzip?: boolean;
}

interface Case {
  suite: string;
  id: string;
  files: string[];
  steps: Step[];
}

/** Running every case would take too long. One that the checker flags is always run. */
const RUN_EVERY = 20;
const SEPARATOR = '\n;\n';
const HOST = { listFiles: async () => [], yieldToHost: async () => {} };

const faults: string[] = [];
const counts = {
  statements: 0,
  formatted: 0,
  'checked on a live catalogue': 0,
  'flagged, and refused by Skep': 0,
};

function casesOf(suite: string): Case[] {
  const ids = readdirSync(join(suite, 'cases'), { recursive: true, encoding: 'utf8' });
  return ids
    .filter((id) => id.endsWith('.json'))
    .sort()
    .map((id) => {
      const { files = [], setup = [], steps } = JSON.parse(readFileSync(join(suite, 'cases', id), 'utf8'));
      const all: Step[] = [...setup.map((sql: string) => ({ sql })), ...steps];
      return { suite, id, files, steps: all.filter(({ sql, upload, error }) => (sql ?? upload) && !error) };
    });
}

function report({ id }: Case, sql: string, fault: string) {
  faults.push(`${id}\n  ${sql.replace(/\s+/g, ' ').slice(0, 200)}\n  ${fault.slice(0, 300)}`);
}

/** The formatter's own safety net is left out, or this could not fail. */
function checkFormatting(testCase: Case, sql: string) {
  const shape = shapeOf(sql);
  if (shape === undefined) return;
  counts.formatted++;
  const formatted = reflow(sql);
  const commentsOf = (text: string) =>
    tokenize(text)
      .comments.map(({ image }) => image.trimEnd())
      .join('\n');
  if (shapeOf(formatted) !== shape) report(testCase, sql, 'formatting changes the syntax tree');
  else if (commentsOf(formatted) !== commentsOf(sql)) report(testCase, sql, 'formatting changes a comment');
}

/** The first error in each statement, when they stand in one worksheet. */
async function errorsIn(statements: string[], assistant: Assistant) {
  const problems = (await assistant.check({ text: statements.join(SEPARATOR) }))!;
  let end = 0;
  return statements.map((sql) => {
    const from = end;
    end += sql.length + SEPARATOR.length;
    return problems.find(({ severity, start }) => severity === 'error' && from <= start && start < end)
      ?.message;
  });
}

/** Runs the case, checking each statement once more against the catalogue that it really meets. */
async function run(testCase: Case, flagged: (string | undefined)[]) {
  const workspace = await openWorkspace();
  const { queries, catalog } = await localConnection(workspace);
  const fixture = (name: string) => readFileSync(join(testCase.suite, 'files', name));
  for (const name of testCase.files) await workspace.writeFile(`file:///data/${name}`, fixture(name));
  for (const { sql, upload, to, gunzip } of testCase.steps) {
    if (sql === undefined) {
      await workspace.writeFile(to!, gunzip ? gunzipSync(fixture(upload!)) : fixture(upload!));
      continue;
    }
    const [live] = await errorsIn([sql], new Assistant(await catalog.snapshot(), HOST));
    const error = flagged.shift() ?? live;
    const { status } = await queries.execute(MAIN_SESSION, sql);
    counts['checked on a live catalogue']++;
    if (error && status === 'succeeded') report(testCase, sql, error);
    else if (error) counts['flagged, and refused by Skep']++;
  }
  await workspace.close();
}

const empty = await (await localConnection(await openWorkspace())).catalog.snapshot();
const assistant = new Assistant(empty, HOST);
for (const [index, testCase] of process.argv.slice(2).flatMap(casesOf).entries()) {
  const statements = testCase.steps.flatMap(({ sql }) => sql ?? []);
  counts.statements += statements.length;
  for (const { text } of statements.flatMap(splitScript)) checkFormatting(testCase, text);
  const flagged = await errorsIn(statements, assistant);
  if (index % RUN_EVERY === 0 || flagged.some(Boolean)) await run(testCase, flagged);
}
console.log(faults.join('\n'), counts, `${faults.length} faults`);
process.exitCode = counts.statements > 0 && faults.length === 0 ? 0 : 1;
