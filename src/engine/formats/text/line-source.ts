import { executionError, type HiveError } from '../../types/error.ts';
import type { FileLayout, FileSource } from '../format.ts';
import { nextLineStart, previousLineStart } from './lines.ts';

export const MAX_LINE_BYTES = 64 << 20;

const SPLIT_BYTES = 4 << 20;
/** Read past a split's end, where its last line nearly always stops. */
const OVERLAP_BYTES = 16 << 10;
const SPLITS_AHEAD = 2;

/** Whole lines, and where in the file's text they start. */
export interface Stretch {
  readonly bytes: Uint8Array;
  readonly offset: number;
  /** The last header line, if it came just before. */
  readonly header?: Uint8Array;
}

/** A file's text, cut between lines. */
export interface LineSource {
  readonly splitCount: number;
  read(split: number): Promise<Stretch>;
  release(): void;
}

export function lineTooLong(path: string): HiveError {
  return executionError(`${path} has a line longer than ${MAX_LINE_BYTES >> 20} MB`, {
    explanation:
      'That is the most that Skep reads as one row. Is it really a text file with a row on each line?',
  });
}

/** As in Hadoop, a split leaves its first, broken line to the split before and finishes its own last one. */
export class PlainSource implements LineSource {
  readonly splitCount: number;
  readonly #file: FileSource;
  readonly #splitBytes: number;
  readonly #ahead = new Map<number, Promise<Stretch>>();

  constructor(file: FileSource, splitBytes = SPLIT_BYTES) {
    this.#file = file;
    this.#splitBytes = splitBytes;
    this.splitCount = Math.ceil(file.size / splitBytes);
  }

  /** Also starts to fetch the next splits, which then arrive while this one is decoded. */
  read(split: number): Promise<Stretch> {
    const stretch = this.#ahead.get(split) ?? this.#fetch(split);
    for (const other of this.#ahead.keys()) if (other <= split) this.#ahead.delete(other);
    const last = Math.min(split + Math.min(split + 1, SPLITS_AHEAD), this.splitCount - 1);
    for (let next = split + 1; next <= last; next++) {
      if (this.#ahead.has(next)) continue;
      const fetched = this.#fetch(next);
      // A failure matters only to whoever asks for that split.
      fetched.catch(() => {});
      this.#ahead.set(next, fetched);
    }
    return stretch;
  }

  release(): void {
    this.#ahead.clear();
  }

  async #fetch(split: number): Promise<Stretch> {
    const { size, path } = this.#file;
    const offset = split * this.#splitBytes;
    for (let overlap = OVERLAP_BYTES; overlap <= MAX_LINE_BYTES; overlap *= 8) {
      const bytes = await this.#file.read(offset, Math.min(size, offset + this.#splitBytes + overlap));
      const end = nextLineStart(bytes, this.#splitBytes);
      if (end === bytes.length && offset + end < size) continue;
      const start = split === 0 ? 0 : nextLineStart(bytes, 0);
      return { bytes: bytes.subarray(start, end), offset: offset + start };
    }
    throw lineTooLong(path);
  }
}

function dropFirstLine({ bytes, offset }: Stretch): Stretch {
  const start = nextLineStart(bytes, 0);
  return { bytes: bytes.subarray(start), offset: offset + start, header: bytes.subarray(0, start) };
}

function dropLastLine(stretch: Stretch): Stretch {
  const { bytes } = stretch;
  return { ...stretch, bytes: bytes.subarray(0, previousLineStart(bytes, bytes.length)) };
}

function dropByteOrderMark(stretch: Stretch): Stretch {
  const { bytes, offset } = stretch;
  const marked = offset === 0 && bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  return marked ? { bytes: bytes.subarray(3), offset: 3 } : stretch;
}

/** A header or a footer, which may be longer than a split. Splits are counted from its end of the file. */
class Margin {
  /** The lines still to skip at each split, as far as that is known. */
  readonly #remaining: number[];
  readonly #dropLine: (stretch: Stretch) => Stretch;

  constructor(lines: number, dropLine: (stretch: Stretch) => Stretch) {
    this.#remaining = [lines];
    this.#dropLine = dropLine;
  }

  async measure(split: number, read: (split: number) => Promise<Stretch>): Promise<void> {
    for (let known = this.#remaining.length - 1; known < split && this.#remaining[known]! > 0; known++) {
      this.cut(known, await read(known));
    }
  }

  cut(split: number, stretch: Stretch): Stretch {
    let remaining = this.#remaining[split] ?? 0;
    if (remaining === 0) return stretch;
    for (; remaining > 0 && stretch.bytes.length > 0; remaining--) stretch = this.#dropLine(stretch);
    this.#remaining[split + 1] = remaining;
    return stretch;
  }
}

function lineCount({ properties }: FileLayout, key: string): number {
  const text = properties.get(key) ?? '0';
  if (/^[-+]?\d+$/.test(text)) return Math.max(0, Number(text));
  throw executionError(`java.lang.NumberFormatException: For input string: "${text}"`, {
    explanation: `The table property ${key} must be a whole number.`,
  });
}

/** How many rows a table skips at the start and at the end of each file. */
export function marginsOf(layout: FileLayout): [header: number, footer: number] {
  return [lineCount(layout, 'skip.header.line.count'), lineCount(layout, 'skip.footer.line.count')];
}

/** The lines that are rows: without a byte order mark, the header and the footer. */
export function withoutMargins(source: LineSource, headerLines: number, footerLines: number): LineSource {
  const header = new Margin(headerLines, dropFirstLine);
  const footer = new Margin(footerLines, dropLastLine);
  const last = source.splitCount - 1;
  return {
    splitCount: source.splitCount,
    release: () => source.release(),
    async read(split) {
      await header.measure(split, (other) => source.read(other));
      await footer.measure(last - split, (other) => source.read(last - other));
      return footer.cut(last - split, header.cut(split, dropByteOrderMark(await source.read(split))));
    },
  };
}
