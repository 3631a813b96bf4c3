// The manual's examples for the `skep` command and the API, run with the built package in an empty folder.
import { execFile } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from '@playwright/test';
import { editionOf, type Lab } from '../src/labs/formats/lab.ts';
import { SUBMISSION_FORMAT } from '../src/labs/formats/submission.ts';
import { writeJson } from '../src/labs/formats/versioned-json.ts';
import { MockServer } from '../src/node/cluster/testing/mock-server.ts';
import { checkOutput, type Example, pagesWith } from '../src/views/manual/testing/examples.ts';

const run = promisify(execFile);
/** The manual's name for a server. The test's own mock takes its place. */
const SERVER = 'jdbc:hive2://host:10000';
/** What the page on backups takes the reader to have. */
const A_WORKSPACE: Example = {
  kind: 'command',
  place: '',
  text: "skep hive --workspace ./hive -e 'create table t (n int)'",
};
const END_OF_EXAMPLE = '\u001e';

function write(name: string, text: string): string {
  const path = test.info().outputPath(name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `${text}\n`);
  return path;
}

async function runCommands(example: Example, port: number): Promise<void> {
  const text = example.text.replaceAll(SERVER, 'MOCK');
  expect(text, `${example.place} may name only ${SERVER}`).not.toMatch(/:\/\/[^\s'"/]/);
  const script = `skep() { "$NODE" "$SKEP" "$@"; }\n${text.replaceAll('MOCK', `jdbc:hive2://127.0.0.1:${port}`)}`;
  const cwd = dirname(write('example.sh', script));
  const env = { ...process.env, NODE: process.execPath, SKEP: resolve('dist/node/cli.js') };
  checkOutput(example, (await run('bash', ['-e', 'example.sh'], { cwd, env })).stdout);
}

/** The work of a student who runs the model solutions of the page's lab. */
function submissionTo(examples: Example[]): string {
  const textOf = (name: string): string => examples.find(({ fileName }) => fileName === `bees/${name}`)!.text;
  const [create, load, query] = textOf('solutions.sql').replace(/^--.*/gm, '').split(';');
  const lab = {
    id: 'counting-bees',
    setup: '',
    files: [{ path: '/user/maria_dev/bees.csv', base64: btoa(`${textOf('data/bees.csv')}\n`) }],
  };
  return writeJson(SUBMISSION_FORMAT, {
    lab: lab.id,
    edition: editionOf(lab as Lab),
    student: 'Ada',
    actions: [
      { kind: 'statement', session: 'main', text: create! },
      { kind: 'statement', session: 'main', text: load! },
      { kind: 'check', step: 'load-the-file' },
      { kind: 'answer', step: 'add-up-each-kind', session: 'main', text: query! },
      { kind: 'check', step: 'add-up-each-kind' },
    ],
  });
}

for (const [page, examples] of pagesWith('command'))
  test(`the commands of ${page}`, async () => {
    const server = await new MockServer({ transport: 'sasl' }).listen();
    server.script.set('select count(*) from bees', { columns: ['_c0 bigint'], rows: [[3]] });
    if (page === 'docs/teaching.md') write('submissions/ada.json', submissionTo(examples));
    if (page === 'docs/reliability.md') await runCommands(A_WORKSPACE, server.port);
    try {
      for (const example of examples) {
        if (example.fileName) write(example.fileName, example.text);
        else await runCommands(example, server.port);
      }
    } finally {
      await server.close();
    }
  });

// The code in the guide to the source is a part of Skep, and no program.
for (const [page, examples] of pagesWith('program').filter(([path]) => path !== 'docs/architecture.md'))
  test(`the programs of ${page}`, async () => {
    for (const { fileName, text } of examples) if (fileName) write(fileName, text);
    const programs = examples.filter(({ kind }) => kind === 'program');
    const program = programs.map(({ text }) => `${text}\nconsole.log(${JSON.stringify(END_OF_EXAMPLE)});`);
    const cwd = dirname(write('package.json', '{ "type": "module" }'));
    mkdirSync(join(cwd, 'node_modules'));
    symlinkSync(resolve('.'), join(cwd, 'node_modules/skep'));
    const { stdout } = await run(process.execPath, [write('example.js', program.join('\n'))], {
      cwd,
      env: {},
    });
    for (const [at, example] of programs.entries()) checkOutput(example, stdout.split(END_OF_EXAMPLE)[at]!);
  });
