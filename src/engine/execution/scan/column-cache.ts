import { withSchemaFile } from '../../formats/avro/declared-schema.ts';
import type { ColumnBounds, Decoded, FileLayout, FileReader, FileSource } from '../../formats/format.ts';
import { loadFormat } from '../../formats/registry.ts';
import type { Hdfs } from '../../hdfs/hdfs.ts';
import { CachedFile, type Prepared } from './cached-file.ts';
import type { TableFile } from './reading.ts';

interface Entry {
  readonly file: CachedFile;
  /** The last scan that used it. */
  scan: number;
  /** Its share of the cache's total. */
  counted: number;
}

/** A file as one scan reads it. */
export interface ScannedFile {
  readonly reader: FileReader;
  readonly source: FileSource;
  readonly layout: FileLayout;
  /** The columns of the layout that `read` would decode; undefined if it would not touch the file. */
  readonly missing: (split: number) => number[] | undefined;
  readonly read: (split: number, prepared?: Prepared) => Promise<Decoded>;
  readonly bounds: (split: number, column: number) => Promise<ColumnBounds | undefined>;
}

async function openFile({ reading }: TableFile, source: FileSource, hdfs: Hdfs): Promise<CachedFile> {
  const format = await loadFormat(reading.storage);
  const layout = await withSchemaFile(reading.layout, hdfs);
  return new CachedFile(await format.open(source, layout), layout, reading);
}

function keyOf({ status, reading }: TableFile): string {
  return `${status.contentId}\0${status.path}\0${reading.key}`;
}

/**
 * Decoded columns, by file version and schema. The files and columns used longest ago go first, but a scan never pushes out what
 * it has read itself: a table larger than the cache keeps its start there, where it would otherwise keep nothing useful.
 */
export class ColumnCache {
  #budget: number;
  /** The least recently used first. */
  readonly #entries = new Map<string, Entry>();
  #bytes = 0;
  #scans = 0;

  constructor(budget: number) {
    this.#budget = budget;
  }

  get bytes(): number {
    return this.#bytes;
  }

  get budget(): number {
    return this.#budget;
  }

  resize(budget: number): void {
    if (budget === this.#budget) return;
    this.#budget = budget;
    this.#evictFor(0, Infinity);
  }

  peek(file: TableFile): CachedFile | undefined {
    return this.#entries.get(keyOf(file))?.file;
  }

  /** Gives the function with which one scan of these columns opens its files. `isShared`: workers will read them. */
  startScan(
    hdfs: Hdfs,
    columns: readonly number[],
    isShared = false,
  ): (file: TableFile) => Promise<ScannedFile> {
    const scan = ++this.#scans;
    return async (tableFile) => {
      const key = keyOf(tableFile);
      const source = hdfs.open(tableFile.status.path);
      const file = this.#entries.get(key)?.file ?? (await openFile(tableFile, source, hdfs));
      const entry = this.#use(key, file, scan);
      file.use(columns);
      const admit = (bytes: number): boolean => {
        if (this.#entries.get(key) !== entry) return false;
        if (this.#makeRoom(entry, bytes)) return true;
        file.forget(this.#bytes + bytes - this.#budget, columns);
        return this.#makeRoom(entry, bytes);
      };
      const read = async (split: number, prepared?: Prepared): Promise<Decoded> => {
        const decoded = await file.read(split, columns, { admit, isShared }, prepared);
        if (this.#entries.get(key) === entry) this.#makeRoom(entry, 0);
        return decoded;
      };
      return {
        reader: file.reader,
        source,
        layout: file.layout,
        missing: (split) => file.missing(split, columns),
        read,
        bounds: (split, column) => file.bounds(split, column),
      };
    };
  }

  /** Moves a file to the fresh end. One that there is no room for is read without being kept. */
  #use(key: string, file: CachedFile, scan: number): Entry {
    const known = this.#entries.get(key);
    const entry = known?.file === file ? known : { file, scan, counted: 0 };
    entry.scan = scan;
    this.#remove(key);
    const fits = this.#evictFor(file.bytes, scan);
    if (fits || entry === known) {
      this.#entries.set(key, entry);
      this.#bytes += entry.counted = file.bytes;
    }
    return entry;
  }

  #makeRoom(entry: Entry, bytes: number): boolean {
    this.#recount(entry);
    return this.#evictFor(bytes, entry.scan);
  }

  #recount(entry: Entry): void {
    this.#bytes += entry.file.bytes - entry.counted;
    entry.counted = entry.file.bytes;
  }

  #evictFor(bytes: number, scan: number): boolean {
    while (this.#bytes + bytes > this.#budget) {
      const [key, oldest] = this.#entries.entries().next().value ?? [];
      if (!oldest || oldest.scan >= scan) return false;
      if (oldest.file.forget(this.#bytes + bytes - this.#budget)) this.#recount(oldest);
      else this.#remove(key!);
    }
    return true;
  }

  #remove(key: string): void {
    this.#bytes -= this.#entries.get(key)?.counted ?? 0;
    this.#entries.delete(key);
  }
}
