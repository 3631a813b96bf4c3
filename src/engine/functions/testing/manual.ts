import type { FunctionDefinition } from '../definition.ts';
import { families } from '../registry.ts';

const INTRODUCTION = `# Functions

Every operator and built-in function. \`npx vitest run registry -u\` writes this page from the definitions in
\`src/engine/functions\`, and each example runs as a test. \`DESCRIBE FUNCTION name\` shows the same text.

Unless its entry says otherwise, a function gives NULL if an argument is NULL, and an aggregate skips such rows.
Positions in text count from 1. Times have no zone; where one is needed, it is UTC.

\`java_method\`, \`reflect\` and \`reflect2\` call Java, and are refused. \`in_file\` and the functions that serve Hive's
internals are left out.

Where Skep knowingly differs from Hive 3.1:

| Subject | Skep | Hive |
|---|---|---|
| Dates before 1582 | Gregorian throughout | Some functions and intervals use the Julian calendar |
| \`exp\`, \`ln\`, \`pow\` and their like | The browser's last bit | Java's last bit |
| \`avg\` of a DECIMAL | Four more places, as in Hive 2 | As many as sum divided by count has, when its optimiser is on |
| \`5 BETWEEN NULL AND 3\` | False, as in standard SQL | NULL |
| A DECIMAL from 10^20 as a DOUBLE | The nearest DOUBLE | NULL |
| \`ngrams\`, \`context_ngrams\` | Exact counts | Estimates |
| \`percentile_approx\` with over 1,000 bins | A bin for each distinct value | Merges bins past the limit, by default 10,000 |
| \`sentences\` | One set of rules | Java's rules for each language |
| \`format_number\` | Refuses a pattern with an exponent | Takes it |
| A group inside a repeated group of a regular expression | Empty unless it matched in the last round | Keeps its last match |
| \`\\G\` in a regular expression | The start of the text | The end of the last match |

\`scripts/differential/expressions.ts\` compares random expressions with a real Hive; its rules name the other faults of
Hive that Skep does not copy.`;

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
  return `${[INTRODUCTION, contents, ...sections].join('\n\n')}\n`;
}
