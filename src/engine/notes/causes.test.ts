import { expect, test } from 'vitest';
import { CAUSES } from './causes.ts';

const INTRODUCTION = `# Notes

Where Hive's answer surprises, Skep gives the same answer and a note: the cause, the evidence and, where there is one,
a fix in one click.

\`\`\`sql
SELECT 1 WHERE 'a' = NULL;
\`\`\`

This finds no row, and its note says that a comparison with NULL is never true, and offers \`IS NULL\`.

The workbench shows notes above the result, the terminal prints them to standard error, and the [API](api.md) gives
them as \`notes\`, each with one of the causes below. \`npx vitest run causes -u\` writes this page from
\`src/engine/notes/causes.ts\`.`;

test('the manual lists the causes', async () => {
  const sections = Object.entries(CAUSES).map(([heading, causes]) => {
    const rows = [
      ['Cause', 'When'],
      ...Object.entries(causes).map(([cause, when]) => [`\`${cause}\``, when]),
    ];
    const widths = [0, 1].map((at) => Math.max(...rows.map((row) => row[at].length)));
    rows.splice(
      1,
      0,
      widths.map((width) => '-'.repeat(width)),
    );
    const lines = rows.map((row) => `| ${row.map((cell, at) => cell.padEnd(widths[at])).join(' | ')} |`);
    return [`## ${heading}`, '', ...lines].join('\n');
  });
  await expect(`${[INTRODUCTION, ...sections].join('\n\n')}\n`).toMatchFileSnapshot('../../../docs/notes.md');
});
