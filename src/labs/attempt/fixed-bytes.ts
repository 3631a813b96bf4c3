// A file that a student stores is replayed as its bytes, unless grading can tell what it was made from. If it holds the
// lab's data, steps that read it then pass Check and fail on the hidden data, so the student is told at once.
import type { Lab } from '../formats/lab.ts';
import { carryOver } from './carry-over.ts';

/** A file is judged by its start. */
const CHARACTERS_COMPARED = 1 << 16;

function wordsOf(text: string): Set<string> {
  return new Set(text.match(/\w+/g));
}

/** Each character of a text here is a byte. */
export class FixedBytes {
  readonly #dataFiles: readonly string[];
  /** The results that the student has downloaded or saved, which grading works out again. */
  readonly #exports: string[] = [];
  #words?: readonly Set<string>[];

  constructor({ files }: Lab) {
    this.#dataFiles = files.map(({ base64 }) => atob(base64));
  }

  addExport(bytes: string): void {
    this.#exports.push(bytes);
  }

  /** Whether these are rows of the lab that stay the same on other data. `before` is the file that they replace. */
  areFixed(bytes: string, before = ''): boolean {
    if (!this.#holdsData(bytes) && !this.#holdsData(before)) return false;
    const origins = [before, ...this.#exports, ...this.#dataFiles].filter((origin) => origin !== '');
    return origins.every((origin) => carryOver(origin, bytes, origin) === undefined);
  }

  /** Most of its words and numbers are in one of the lab's files, as is not so for a script. */
  #holdsData(text: string): boolean {
    const own = [...wordsOf(text.slice(0, CHARACTERS_COMPARED))];
    this.#words ??= this.#dataFiles.map(wordsOf);
    return this.#words.some((words) => own.filter((word) => words.has(word)).length * 2 > own.length);
  }
}
