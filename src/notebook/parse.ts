// Reads what `print.ts` writes, also after it has been edited by hand.
import * as v from 'valibot';
import type { Variables } from '../connection/queries.ts';
import { splitScript } from '../engine/language.ts';
import { DEFAULT_DATABASE } from '../engine/running.ts';
import { type Cell, type Notebook, withUnixLineEnds } from './notebook.ts';
import { FORMAT_VERSION } from './print.ts';
import { CELL_CHART } from './schema.ts';
import { tryParsing, variableName } from './scope.ts';
import { SIGNATURE } from './signature.ts';

const MARKER = /^--[ \t]*(%{2,})[ \t]*(text|query)(?:[ \t]+(\{.*?))?[ \t]*$/is;

const OPTIONS = v.object({ chart: v.optional(CELL_CHART), quotedLines: v.optional(v.number()) });
const VARIABLE = v.tuple([v.string(), v.string()]);

function parseJson<T>(schema: v.GenericSchema<unknown, T>, json: string, line: number): T {
  try {
    return v.parse(schema, JSON.parse(json));
  } catch {
    throw new Error(`Line ${line} is damaged: ${json.slice(0, 100)}. Mend it or delete that part.`);
  }
}

const isComment = (line: string): boolean => line.startsWith('--');
const uncommented = (lines: readonly string[]): string =>
  lines.map((line) => line.replace(/^-- ?/, '')).join('\n');

/** Statements that someone has written among the comments run under `hive -f`, so they become a query cell. */
function strayCells(lines: readonly string[]): Cell[] {
  const text = lines.join('\n').trim();
  return text === '' ? [] : [{ kind: 'query', text }];
}

function parseCell([heading, ...lines]: readonly string[], line: number): Cell[] {
  const [, , kind, json = '{}'] = MARKER.exec(heading!)!;
  const { chart, quotedLines } = parseJson(OPTIONS, json, line);
  const options = chart && { chart };
  if (kind!.toLowerCase() === 'query') {
    if (quotedLines) return [{ kind: 'query', text: uncommented(lines.slice(0, quotedLines)), ...options }];
    const isTerminated = lines.length > 1 && lines.at(-1) === ';';
    return [{ kind: 'query', text: (isTerminated ? lines.slice(0, -1) : lines).join('\n'), ...options }];
  }
  const firstStray = lines.findIndex((each) => each.trim() !== '' && !isComment(each));
  const end = firstStray < 0 ? lines.length : firstStray;
  const text = uncommented(lines.slice(0, lines.slice(0, end).findLastIndex(isComment) + 1));
  return [{ kind: 'text', text, ...options }, ...strayCells(lines.slice(end))];
}

function parseHead(lines: readonly string[], fileTitle: string): Notebook {
  let [title, database] = [fileTitle, DEFAULT_DATABASE];
  const variables: Variables[number][] = [];
  let at = 1;
  for (; at < lines.length; at++) {
    const line = lines[at]!.trim();
    const [, field, value = ''] = /^--\s*(title|variable):\s*(.*)$/is.exec(line) ?? [];
    const statements = splitScript(line);
    const statement = statements.length === 1 && line.endsWith(';') && tryParsing(statements[0]!.text);
    if (field?.toLowerCase() === 'title')
      title = /^".*"$/s.test(value) ? parseJson(v.string(), value, at + 1) : value;
    // The SET on the next line only comes near the value.
    else if (field) variables.push(parseJson(VARIABLE, value, ++at));
    else if (statement && statement.kind === 'use') database = statement.database.text;
    else if (statement && statement.kind === 'set' && statement.key && statement.value !== undefined) {
      const name = /^(?:hivevar|hiveconf):/.test(statement.key) && variableName(statement.key);
      if (!name) break;
      variables.push([name, statement.value]);
    } else if (line !== '') break;
  }
  return { title, database, variables, cells: strayCells(lines.slice(at)) };
}

/** `fileTitle` is for a file that names none. Throws an error that says what is wrong with the file. */
export function parseNotebook(file: string, fileTitle = 'Notebook'): Notebook {
  const version = Number(SIGNATURE.exec(file)?.[1]);
  if (!version)
    throw new Error(`A notebook starts with the line "-- Skep notebook, format ${FORMAT_VERSION}".`);
  if (version > FORMAT_VERSION)
    throw new Error(
      `It has format ${version}, and this Skep reads up to format ${FORMAT_VERSION}. Update Skep.`,
    );
  const lines = withUnixLineEnds(file).trimStart().split('\n');
  const markers = lines.map((line) => MARKER.exec(line)?.[1]);
  const marker = markers.find(Boolean);
  const starts = [...markers.keys()].filter((at) => marker && markers[at] === marker);
  const head = parseHead(lines.slice(0, starts[0]), fileTitle);
  const cells = starts.flatMap((start, at) => {
    const section = lines.slice(start, starts[at + 1]);
    // One empty line parts the cells.
    return parseCell(section.at(-1) === '' ? section.slice(0, -1) : section, start + 1);
  });
  return { ...head, cells: [...head.cells, ...cells] };
}
