import { executionError, HiveError } from '../../types/error.ts';
import type { FileReader, FileSource, Format } from '../format.ts';
import { type BinaryFormatName, detectBinaryFormat } from './signature.ts';

/** The most values that one column of one stripe, row group or block may hold. */
const MAX_VALUES = 2 ** 25;

/** What is wrong with a file's bytes. `reportingDamage` adds which file it is. */
export class Damage extends Error {}

/** A sound file that this table cannot read: a codec we lack, or a column of another kind. */
export class Unreadable extends Error {}

export function ensure(condition: unknown, problem: string): asserts condition {
  if (!condition) throw new Damage(problem);
}

/** A count that came from a file, checked before anything is allocated for it. */
export function checkedCount(count: number | bigint, most: number = MAX_VALUES): number {
  ensure(count >= 0 && count <= most, 'it claims more values than it holds');
  if (count > MAX_VALUES) throw new Unreadable(`one block of it has more than ${MAX_VALUES} values`);
  return Number(count);
}

/** A failure of the store, which is not the file's fault. */
class FailedRead extends Error {}

function bounded(file: FileSource): FileSource {
  return {
    path: file.path,
    size: file.size,
    read: async (start, end) => {
      ensure(start >= 0 && start <= end && end <= file.size, 'it is shorter than it claims');
      return file.read(start, end).catch((cause: unknown) => {
        throw new FailedRead(file.path, { cause });
      });
    },
  };
}

function explain(name: BinaryFormatName, path: string, error: unknown): unknown {
  if (error instanceof FailedRead) return error.cause;
  if (error instanceof HiveError) return error;
  if (error instanceof Unreadable) {
    return executionError(`java.io.IOException: Cannot read ${name} file ${path}: ${error.message}.`);
  }
  // Codecs and libraries fail in their own words, which would mean nothing to the user.
  const problem = error instanceof Damage ? error.message : 'its contents cannot be decoded';
  return executionError(`java.io.IOException: Malformed ${name} file ${path}: ${problem}.`, {
    explanation: 'The file is damaged, or was cut short. Put a whole copy in its place, or delete it.',
  });
}

async function ensureFormat(name: BinaryFormatName, file: FileSource): Promise<void> {
  const found = await detectBinaryFormat(file);
  if (found === name) return;
  throw executionError(`java.io.IOException: Malformed ${name} file ${file.path}. Invalid magic number.`, {
    explanation: found
      ? `The table is stored as ${name}, but this file is ${found}.`
      : `The table is stored as ${name}, but this file is not. LOAD DATA moves files and never converts them: ` +
        'load text into a TEXTFILE table, then copy its rows with INSERT ... SELECT.',
  });
}

const EMPTY_FILE: FileReader = { splitCount: 0, read: async () => ({ length: 0, vectors: [] }) };

/** The same format, where whatever goes wrong with a file becomes a `HiveError` that names it. */
export function reportingDamage(name: BinaryFormatName, format: Format): Format {
  const guard = <T>(file: FileSource, work: Promise<T>): Promise<T> =>
    work.catch((error: unknown) => {
      throw explain(name, file.path, error);
    });
  const guarded = async <Reader extends FileReader>(
    file: FileSource,
    opening: Promise<Reader>,
  ): Promise<Reader> => {
    const reader = await guard(file, opening);
    const { events, statistics } = reader;
    return {
      ...reader,
      read: (split, columns) => guard(file, reader.read(split, columns)),
      // The rows may be whole even if their statistics are not. If they are not, reading them says so.
      statistics: statistics && {
        rows: statistics.rows,
        bounds: (split, column) => statistics.bounds(split, column).catch(() => undefined),
      },
      events: events && ((split) => guard(file, events(split))),
    };
  };
  const openAsStated = format.openAsStated?.bind(format);
  return {
    createWriter: (layout, sink, queue) => format.createWriter(layout, sink, queue),
    partEncoder: format.partEncoder?.bind(format),
    async open(file, layout) {
      // Hive leaves a file of no bytes for an empty bucket.
      if (file.size === 0) return EMPTY_FILE;
      await ensureFormat(name, file);
      return guarded(file, format.open(bounded(file), layout));
    },
    openAsStated: openAsStated && ((file) => guarded(file, openAsStated(bounded(file)))),
  };
}
