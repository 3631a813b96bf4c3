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

const LIMITS = `## Limits

- Counts are of the rows that reached that step of the query, so a later join or LIMIT may have dropped some of them.
  \`epoch-unit\` and \`numbers-as-text\` judge a column by its first 500 values.
- Values are not watched in a condition that reads both sides of a join, nor is overflow in \`sum\` or in arithmetic on
  a column with values past 2^53.
- A fix that changes how a table is read is first run on a copy of the metastore, and offered only if it removes the
  cause and changes no other value in the first part of each file, up to 16 MB in all. A fix that skips a header or a
  footer is offered only if every file has one.`;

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
  await expect(`${[INTRODUCTION, ...sections, LIMITS].join('\n\n')}\n`).toMatchFileSnapshot(
    '../../../docs/notes.md',
  );
});
