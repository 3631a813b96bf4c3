import { describe, expect, test } from 'vitest';
import { openWorkspace } from '../../node/index.ts';
import { splitScript } from '../syntax/script.ts';
import { CAUSES } from './causes.ts';
import { FILE_CASES } from './testing/file-cases.ts';
import { QUERY_CASES } from './testing/query-cases.ts';
import { STATEMENT_CASES } from './testing/statement-cases.ts';

const CASES = { ...FILE_CASES, ...QUERY_CASES, ...STATEMENT_CASES };

/** Gives a function that runs a script, and answers with the result of each statement. */
async function prepared(files, setup = '') {
  const workspace = await openWorkspace();
  const session = await workspace.openSession();
  for (const [path, content] of Object.entries(files ?? {}))
    await workspace.writeFile(path, typeof content === 'string' ? Buffer.from(content) : content);
  const run = async (script) => {
    const results = [];
    for (const { text } of splitScript(script)) results.push(await session.execute(text));
    return results;
  };
  await run(setup);
  return run;
}

test('every cause has its cases', () => {
  const causes = Object.values(CAUSES).flatMap(Object.keys);
  expect([...Object.keys(CASES), 'stopped-on-cluster'].sort()).toEqual(causes.sort());
});

describe.each(Object.entries(CASES))('%s', (cause, cases) => {
  const notesIn = (results) => results.flatMap(({ notes }) => notes).filter((note) => note.cause === cause);

  test.each(cases)(
    'case %# raises it, and any fix gives the right rows',
    async ({ files, setup, raises, says = '', fixed, check }) => {
      const run = await prepared(files, setup);
      const notes = notesIn((await run(raises)).slice(-1));
      expect(notes.map(({ message }) => message)).toEqual([expect.stringContaining(says)]);
      const { fix } = notes[0];
      if (!fixed) return expect(fix).toBeUndefined();
      const last = splitScript(raises).at(-1).text;
      const script =
        fix.kind === 'run'
          ? `${fix.script};${check ?? last}`
          : `${last.slice(0, fix.span.start)}${fix.text}${last.slice(fix.span.end)};${check ?? ''}`;
      const results = await run(script);
      expect(notesIn(results)).toEqual([]);
      const rows = await results.at(-1).textRows();
      expect(rows.map((row) => row.map((cell) => cell ?? 'NULL').join('|'))).toEqual(fixed);
    },
  );

  test.each(cases)('the near miss of case %# does not', async ({ files, setup, raises, nearMiss }) => {
    const isScript = typeof nearMiss === 'string';
    const run = await prepared(isScript ? files : nearMiss, setup);
    expect(notesIn(await run(isScript ? nearMiss : raises))).toEqual([]);
  });
});
