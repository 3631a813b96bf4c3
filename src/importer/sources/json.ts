import { parsePythonJson } from '../../engine/values.ts';
import { textOf } from '../chunk.ts';
import type { Findings } from '../findings.ts';
import { refusal } from '../refusal.ts';
import { unwrapped } from './json-layouts.ts';
import type { FileRecord } from './records.ts';
import type { Row } from './source.ts';

const MAX_RECORD_CHARACTERS = 128 << 20;
const STRING_OR_NOT_FINITE = /"[^"\\]*(?:\\.[^"\\]*)*"|NaN|-?Infinity/g;

/** Python writes NaN and Infinity, which the standard does not have. Stand-ins as long keep the positions in errors. */
function standardJson(text: string): string {
  if (!/NaN|Infinity/.test(text)) return text;
  return text.replace(STRING_OR_NOT_FINITE, (found) =>
    found[0] === '"' ? found : '[]'.padEnd(found.length),
  );
}

function notJson(line: number, fault: string): Error {
  return refusal(`the JSON from line ${line} is not valid: ${fault}`);
}

/** `JSON.parse` is the judge, but it would round long numbers and reorder keys. */
function recordOf(text: string, line: number): FileRecord {
  try {
    JSON.parse(standardJson(text));
  } catch (error) {
    throw notJson(line, (error as Error).message);
  }
  const value = parsePythonJson(text);
  if (value === undefined) throw refusal(`the JSON from line ${line} is nested too deeply`);
  return { value, line };
}

/** Finds where the values of a top-level array, or of JSON Lines, end, so that no more than one is held as text. */
class RecordCutter {
  /** Whether the records are the elements of an array. */
  isArray?: boolean;
  #depth = 0;
  #inString = false;
  #isEscaped = false;
  #line = 1;
  #startLine = 1;
  /** The record so far; absent between records. */
  #record?: string;

  cut(text: string): FileRecord[] {
    const records: FileRecord[] = [];
    let start = 0;
    const close = (end: number): void => {
      if (this.#record !== undefined)
        records.push(recordOf(this.#record + text.slice(start, end), this.#startLine));
      this.#record = undefined;
    };
    for (let at = 0; at < text.length; at++) {
      const character = text[at]!;
      if (character === '\n') this.#line++;
      if (this.#inString) {
        this.#inString = this.#isEscaped || character !== '"';
        this.#isEscaped = !this.#isEscaped && character === '\\';
        continue;
      }
      if (character > ' ') this.isArray ??= character === '[';
      const isBetween = this.#depth <= Number(this.isArray);
      if (isBetween && (character <= ' ' || character === ',')) close(at);
      else if (this.isArray && character === (this.#depth === 0 ? '[' : ']') && isBetween) {
        close(at);
        this.#depth = 1 - this.#depth;
      } else if (character > ' ') {
        if (this.#record === undefined) [this.#record, this.#startLine, start] = ['', this.#line, at];
        if (character === '"') this.#inString = true;
        else if (character === '{' || character === '[') this.#depth++;
        else if ((character === '}' || character === ']') && --this.#depth <= Number(this.isArray))
          close(at + 1);
      }
    }
    if (this.#record !== undefined && (this.#record += text.slice(start)).length > MAX_RECORD_CHARACTERS) {
      throw refusal(
        `the JSON value from line ${this.#startLine} is longer than 128 MB`,
        'Save its records as a top-level array, or as JSON Lines.',
      );
    }
    return records;
  }

  end(): FileRecord[] {
    const records = this.#record === undefined ? [] : [recordOf(this.#record, this.#startLine)];
    if (this.#depth !== 0) throw notJson(this.#line, 'the file ends before the array does');
    return records;
  }
}

export async function* jsonRecords(
  pieces: AsyncIterable<string>,
  findings: Findings,
): AsyncGenerator<FileRecord[]> {
  const cutter = new RecordCutter();
  let waiting: FileRecord[] = [];
  let hasSeveral = false;
  for await (const piece of pieces) {
    waiting = waiting.concat(cutter.cut(piece));
    if ((hasSeveral ||= waiting.length > 1)) yield waiting.splice(0);
  }
  waiting = waiting.concat(cutter.end());
  yield hasSeveral || cutter.isArray || waiting.length !== 1 ? waiting : unwrapped(waiting[0]!, findings);
}

/** An array of arrays is a grid, which may have a header like any other. */
export async function* jsonRows(pieces: AsyncIterable<string>, findings: Findings): AsyncGenerator<Row[]> {
  findings.unit = 'row';
  let line = 0;
  for await (const records of jsonRecords(pieces, findings)) {
    yield records.map(({ value }) => {
      const values = Array.isArray(value) ? value : [value];
      return {
        cells: values.map((cell) => (cell === null ? '' : textOf(cell))),
        values,
        line: ++line,
        isStated: true,
      };
    });
  }
}
