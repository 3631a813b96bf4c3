// The examples for the `skep` command and the API need the built package: see e2e/manual-examples.spec.ts.
import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { splitScript } from '../../engine/language.ts';
import { openWorkspace } from '../../node/index.ts';
import { SAMPLES } from '../../samples/samples.ts';
import { checkOutput, pagesWith } from './testing/examples.ts';

/** What the last statement shows. */
async function runHiveQl(session, script) {
  let result;
  for (const { text } of splitScript(script)) result = await session.execute(text);
  const rows = [result.columns.map(({ name }) => name), ...(await result.textRows())];
  const notes = result.notes.map(({ message }) => `Note: ${message}`);
  return [...rows.map((row) => row.map((cell) => cell ?? 'NULL').join('\t')), ...notes].join('\n');
}

/** As a reader does who is told to load the **Truck drivers** sample. */
async function loadSamplesOf(page, workspace, session) {
  const markdown = readFileSync(page, 'utf8');
  for (const { files, script } of SAMPLES.filter(({ title }) => markdown.includes(`**${title}**`))) {
    for (const { path, generate } of files) await workspace.writeFile(path, [...generate()].join(''));
    await runHiveQl(session, script);
  }
}

test.each(pagesWith('hiveql', 'terminal'))(
  'the examples of %s',
  { timeout: 120_000 },
  async (page, examples) => {
    const workspace = await openWorkspace();
    const [session, shell] = [await workspace.openSession(), await workspace.openShell()];
    await loadSamplesOf(page, workspace, session);
    // That page takes the reader to have a large table of their own.
    if (page === 'docs/reliability.md') await session.execute('create table orders as select 1 as amount');
    for (const example of examples) {
      const { kind, place, text, fileName, output } = example;
      if (kind === 'file') await workspace.writeFile(`file:///home/maria_dev/${fileName}`, `${text}\n`);
      else if (kind === 'hiveql') {
        const shown = await runHiveQl(session, text).catch((error) => {
          if (output?.startsWith('FAILED')) return error.message;
          throw new Error(`${place}: ${error.message}`);
        });
        checkOutput(example, shown);
      } else {
        const { stdout, stderr, exitCode } = await shell.run(`(\nset -e\n${text}\n)`);
        expect(exitCode, `${place}: ${stderr}`).toBe(0);
        checkOutput(example, stdout);
      }
    }
    await workspace.close();
  },
);

test.each(pagesWith('contributor'))('the scripts that %s names exist', (_, examples) => {
  const { scripts } = JSON.parse(readFileSync('package.json', 'utf8'));
  for (const { kind, place, text } of examples) {
    if (kind === 'file') continue;
    for (const [, name] of text.matchAll(/npm run (?:-s )?(\S+)/g))
      expect(scripts, place).toHaveProperty([name]);
    for (const [, path] of text.matchAll(/npx tsx (\S+)/g))
      expect(existsSync(path), `${place}: ${path}`).toBe(true);
  }
});

test('an output that is not the example’s is refused', () => {
  const example = { place: 'here', output: 'a  b\n1.5 ... end' };
  checkOutput(example, 'a\tb\n1.5 and so on to the end\n');
  for (const shown of ['a b 125 end', 'a b 1.5 end 2', ''])
    expect(() => checkOutput(example, shown)).toThrow('here');
});
