// Writes a notebook as a script that Hive runs. docs/notebooks.md describes the format.
import type { Variables } from '../connection/queries.ts';
import { assignmentOf } from '../connection/scope.ts';
import { quoteName, splitScript } from '../engine/language.ts';
import { DEFAULT_DATABASE } from '../engine/running.ts';
import { type Cell, type Notebook, withUnixLineEnds } from './notebook.ts';

export const FORMAT_VERSION = 1;

/** It stands for a cell that would swallow the rest of the file, and fails as that cell does. */
const UNCLOSED = 'The cell above has a quote or comment that is not closed;';

/** A comment that would close any open quote or comment, and then a statement. */
const PROBE = '\n;\n-- \' " ` $$ ’ ” */\nprobe';

/** Hive's shell drops each line that starts with `--` before it looks for semicolons, quotes or variables. */
function commented(text: string): string {
  return text
    .split('\n')
    .map((line) => (line === '' ? '--' : `-- ${line}`))
    .join('\n');
}

/** Whether what follows the script in a file is read as if the script were not there. */
function isSelfContained(script: string): boolean {
  const [alone, followed] = [splitScript(script), splitScript(script + PROBE)];
  return followed.length === alone.length + 1 && alone.every(({ end }, at) => end === followed[at]!.end);
}

/** The reader takes one last line of `;` away again, so a script that ends in such a line gets a second. */
function terminated(script: string): string {
  const isOpen = splitScript(`${script}\nprobe`).length === splitScript(script).length;
  return isOpen || /(?:^|\n);$/.test(script) ? `${script}\n;` : script;
}

function printCell({ kind, text, chart }: Cell, marker: string): string {
  const isQuoted = kind === 'query' && !isSelfContained(text);
  const options = JSON.stringify({
    chart: chart && {
      kind: chart.kind,
      x: chart.x,
      y: chart.y,
      series: chart.series,
      summary: chart.summary,
    },
    quotedLines: isQuoted ? text.split('\n').length : undefined,
  });
  const heading = `-- ${marker} ${kind}${options === '{}' ? '' : ` ${options}`}`;
  if (kind === 'text') return `${heading}\n${commented(text)}\n`;
  if (!isQuoted) return `${heading}\n${terminated(text)}\n`;
  // A session that was pasted with its answers runs as its statements alone.
  const statements = splitScript(text).map((statement) => statement.text);
  const script = statements.map((statement) => terminated(statement)).join('\n');
  return `${heading}\n${commented(text)}\n${statements.every(isSelfContained) && script ? script : UNCLOSED}\n`;
}

/** Like a code fence, the marker has more `%` than any line of a cell that could be taken for one. */
function markerFor(cells: readonly Cell[]): string {
  let longest = 1;
  for (const { text } of cells)
    for (const [, signs] of text.matchAll(/(%+)[ \t]*(?:text|query)\b/gi))
      longest = Math.max(longest, signs!.length);
  return '%'.repeat(longest + 1);
}

/** SET trims a value and ends it at a semicolon or a comment, so a comment above it holds such a value exactly. */
function printVariable(variable: Variables[number]): string {
  const [name, value] = variable;
  const isPlain =
    /^(?:hiveconf:)?[\w.-]+$/.test(name) && value === value.trim() && !/[;\\\r\n]|--|\$\{/.test(value);
  const assignment = assignmentOf(variable).replace(/[\r\n]+/g, ' ');
  if (isPlain) return `${assignment};`;
  const escaped = assignment.replaceAll(';', '\\;');
  return `-- variable: ${JSON.stringify(variable)}\n${escaped}${escaped.endsWith('\\') ? ' ' : ''};`;
}

export function printNotebook({ title, database, variables, cells: written }: Notebook): string {
  const cells = written.map((cell) => ({ ...cell, text: withUnixLineEnds(cell.text) }));
  const marker = markerFor(cells);
  const isPlainTitle = title === title.trim() && !/^"|[\r\n]/.test(title);
  const head = [
    `-- Skep notebook, format ${FORMAT_VERSION}`,
    `-- title: ${isPlainTitle ? title : JSON.stringify(title)}`,
    ...(database === DEFAULT_DATABASE ? [] : [`USE ${quoteName(database)};`]),
    ...variables.map(printVariable),
  ];
  return [`${head.join('\n')}\n`, ...cells.map((cell) => printCell(cell, marker))].join('\n');
}
