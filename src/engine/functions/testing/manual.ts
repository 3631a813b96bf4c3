import type { FunctionDefinition } from '../definition.ts';
import { families } from '../registry.ts';

const INTRODUCTION = `# Functions

Look up an operator or a built-in function. Each entry has a query to run, with its answer below it. In a worksheet,
**Insert UDF** searches the same entries, and this shows one:

\`\`\`sql
DESCRIBE FUNCTION EXTENDED datediff;
\`\`\`

Unless its entry says otherwise, a function gives NULL if an argument is NULL, and an aggregate skips such rows.
Positions in text count from 1. The examples are in UTC; see [time zones](hiveql.md#time-zones).`;

const LIMITS = `## Limits

\`reflect2\`, Hive 4's geospatial and sketch functions (\`ST_\`, \`ds_\`) and those that serve Hive's internals are left out.

Where Skep knowingly differs from Hive 3.1:

- Dates before 1582. Skep: Gregorian throughout. Hive: some functions and intervals use the Julian calendar.
- \`exp\`, \`ln\`, \`pow\` and their like. Skep: the browser's last bit. Hive: Java's last bit.
- \`avg\` of a DECIMAL. Skep: four more places, as in Hive 2. Hive: as many as sum divided by count has, when its optimiser is on.
- \`5 BETWEEN NULL AND 3\`. Skep: false, as in standard SQL. Hive: NULL.
- A computed DECIMAL from 10^20, or with over 18 places, in a cast. Skep: keeps its digits. Hive: NULL, or 18 places.
- \`ngrams\`, \`context_ngrams\`. Skep: exact counts. Hive: estimates.
- \`percentile_approx\` with over 1,000 bins. Skep: a bin for each distinct value. Hive: merges bins past the limit, by default 10,000.
- \`sentences\`. Skep: one set of rules. Hive: Java's rules for each language.
- \`substring_index\` from the end, with a delimiter of several characters. Skep: drops the delimiter. Hive: drops only its first character.
- \`%\` and \`_\` in the middle of a LIKE pattern. Skep: match a line break too. Hive: do not.
- \`reflect\`. Skep: widens a number to fit the method, and gives NULL for any NULL. Hive: wants the exact type.
- A group inside a repeated group of a regular expression. Skep: empty unless it matched in the last round. Hive: keeps its last match.
- \`\\G\` in a regular expression. Skep: the start of the text. Hive: the end of the last match.

\`scripts/differential/expressions.ts\` compares random expressions with a real Hive; its rules name the other faults of
Hive that Skep does not copy. \`npx vitest run registry -u\` writes this page from the definitions in
\`src/engine/functions\`, and runs each example as a test.`;

function entry({ usage, aliases, description, example }: FunctionDefinition): string {
  const otherNames = aliases ? ` Also called ${aliases.map((alias) => `\`${alias}\``).join(' and ')}.` : '';
  const result = example.result.replace(/^/gm, '-- ');
  return `### \`${usage}\`\n\n${description.replace(/[*[\]]/g, '\\$&')}${otherNames}\n\n\`\`\`sql\n${example.query};\n${result}\n\`\`\``;
}

/** The text of `docs/functions.md`. */
export function functionManual(): string {
  const anchor = (heading: string): string => heading.toLowerCase().replaceAll(',', '').replaceAll(' ', '-');
  const contents = Array.from(families.keys(), (heading) => `- [${heading}](#${anchor(heading)})`).join('\n');
  const sections = [...families].flatMap(([heading, members]) => [`## ${heading}`, ...members.map(entry)]);
  return `${[INTRODUCTION, contents, ...sections, LIMITS].join('\n\n')}\n`;
}
