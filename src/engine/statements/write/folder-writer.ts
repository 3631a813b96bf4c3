import { type Encoding, StagedFile } from '../../execution/write/staged-file.ts';
import { joinPath } from '../../hdfs/path.ts';
import type { StatementContext } from '../context.ts';
import { freeName } from '../table-files.ts';

/** The new files of one folder, each known by the number of the reducer or the bucket that it is from. */
export class FolderWriter {
  readonly #files = new Map<number, StagedFile>();
  readonly #encoding: Encoding;
  readonly #context: StatementContext;

  constructor(encoding: Encoding, context: StatementContext) {
    this.#encoding = encoding;
    this.#context = context;
  }

  get fileCount(): number {
    return this.#files.size;
  }

  get rowCount(): number {
    return [...this.#files.values()].reduce((sum, file) => sum + file.rowCount, 0);
  }

  file(number: number): StagedFile {
    if (!this.#files.has(number))
      this.#files.set(number, new StagedFile(this.#encoding, this.#context.transaction.staging));
    return this.#files.get(number)!;
  }

  /** Every bucket and every reducer leaves a file, even an empty one. */
  fillUpTo(count: number): void {
    for (let number = 0; number < count; number++) this.file(number);
  }

  /** Names the files as Hive does: `000000_0`, or `000000_0_copy_1` beside an earlier one. Returns their size. */
  async placeAt(location: string): Promise<number> {
    const { hdfs, checkpoint } = this.#context;
    const { format, layout } = this.#encoding;
    if (!hdfs.stat(location)) hdfs.makeDirectory(location);
    let bytes = 0;
    for (const [number, file] of [...this.#files].sort(([a], [b]) => a - b)) {
      const wanted = `${String(number).padStart(6, '0')}_0${format.extension?.(layout) ?? ''}`;
      const name = freeName(wanted, location, hdfs);
      bytes += (await hdfs.putContent(joinPath(location, name), await file.close())).size;
      await checkpoint();
    }
    return bytes;
  }
}
