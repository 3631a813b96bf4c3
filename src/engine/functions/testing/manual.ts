import type { FunctionDefinition } from '../definition.ts';
import { families } from '../registry.ts';

const INTRODUCTION = `# Functions

Every operator and built-in function. \`npx vitest run registry -u\` writes this page from the definitions in
\`src/engine/functions\`, and each example runs as a test. \`DESCRIBE FUNCTION name\` shows the same text.

Unless its entry says otherwise, a function gives NULL if an argument is NULL, and an aggregate skips such rows.
Positions in text count from 1. Times have no zone; where one is needed, it is UTC.

\`java_method\`, \`reflect\` and \`reflect2\` call Java, and are refused. \`in_file\` and the functions that serve Hive's
internals are left out.`;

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
