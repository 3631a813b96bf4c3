import { expect, test } from 'vitest';
import { CAUSES } from './causes.ts';

const INTRODUCTION = `# Notes

Hive gives many surprising answers without a word. Skep gives the same answer and a note: the cause, the evidence from
your data and, where there is one, a fix in one click. Run this to see one:

\`\`\`sql
CREATE TABLE keepers (name STRING, town STRING);
INSERT INTO keepers VALUES ('Ada', 'Ely'), ('Bo', 'Diss'), ('Cy', NULL);
SELECT name FROM keepers WHERE town <> 'Ely';
\`\`\`

\`\`\`output
name
Bo
Note: town <> 'Ely' also left out 1 row in which town is NULL: NULL is neither equal to a value
nor different from it. The first has name = 'Cy'. To keep such rows, add OR town IS NULL.
\`\`\`

The note's button, **Keep the NULL rows**, makes that edit. The workbench shows notes above the result, the terminal
prints them to standard error, and the [API](api.md) gives them as \`notes\`, each with one of the causes below.`;

const LIMITS = `## How fixes are tried

A fix runs where nobody sees it before it is offered. If it would fail, leave the cause or lose something, the note says
so and has no button.

| A fix that                     | Is tried on                                           | And must                                                      |
| ------------------------------ | ----------------------------------------------------- | ------------------------------------------------------------- |
| changes how a table is read    | the first part of each file, up to 16 MB in all       | change no other value                                         |
| skips a header or a footer     | every file                                            | drop no real row                                              |
| edits the statement            | the first 100,000 rows of each table, and writes none | give no fewer rows, if its purpose is to keep or to sort rows |
| runs \`dfs\`, SET or MSCK REPAIR | the workspace as the statement left it                | remove no file of which its folder has no copy                |
| answers an error               | the first 100,000 rows of each table                  | run, and get the statement past that error                    |

## Limits

- Counts are of the rows that reached that step of the query, so a later join or LIMIT may have dropped some of them.
  In a join's condition that reads both sides, they are of pairs of rows.
- \`epoch-unit\` and \`numbers-as-text\` judge a column by its first 500 values.
- The trials of a statement have 5 seconds together, and a fix that is not tried by then is not offered. A query with
  TRANSFORM is only analysed, and its sums are not checked for overflow. The editor tries its quick fixes without data.
- A statement that failed may have a second mistake, so its fix need only get past the first. A statement
  that removes or replaces rows, such as TRUNCATE, gets no fix that aims it at another table or database.

\`npx vitest run causes -u\` writes this page from \`src/engine/notes/causes.ts\`.`;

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
