import type { Batch } from '../../columns/batch.ts';
import { constantVector, valuesOf, type Vector } from '../../columns/vector.ts';
import type { Batches } from '../../execution/context.ts';
import { scanFiles } from '../../execution/scan/scan.ts';
import type { TableFile } from '../../execution/scan/reading.ts';
import { readingOf } from '../../execution/scan/table-files.ts';
import { encodingOf, StagedFile } from '../../execution/write/staged-file.ts';
import { Unreadable } from '../../formats/binary/damage.ts';
import { convertVector } from '../../formats/binary/evolution.ts';
import { compressionOfFile } from '../../formats/codecs/file-compression.ts';
import { fileKindOf } from '../../formats/registry.ts';
import { joinPath, parentOf } from '../../hdfs/path.ts';
import type { FileStatus } from '../../hdfs/volume.ts';
import type { Storage, Table } from '../../metastore/model.ts';
import { type Field, type HiveType, isPrimitive, sameType, STRING, typeName } from '../../types/type.ts';
import type { StatementContext } from '../context.ts';
import { ddlError } from '../errors.ts';
import { withoutEntry } from '../session-state.ts';
import { discard, freeName } from '../table-files.ts';
import { scanOfStoredColumns } from '../write/stored-columns.ts';
import { type ColumnMatching, columnMatchingOf } from './column-matching.ts';
import { RowDigest } from './row-digest.ts';

const SKIPPED_LINES = ['skip.header.line.count', 'skip.footer.line.count'];
const TAKES_REST = 'serialization.last.column.takes.rest';

/** A column of the changed table. `source` is its place among the old columns; a new one has none. */
export interface ColumnChange {
  readonly field: Field;
  readonly source?: number;
}

/** Brings one file of a table in step with the table's new columns. */
export class FileRewrite {
  readonly #table: Table;
  readonly #file: TableFile;
  readonly #changes: readonly ColumnChange[];
  readonly #context: StatementContext;
  readonly #matching: ColumnMatching;

  constructor(table: Table, file: TableFile, changes: readonly ColumnChange[], context: StatementContext) {
    this.#table = table;
    this.#file = file;
    this.#changes = changes;
    this.#context = context;
    this.#matching = columnMatchingOf(file.reading.storage);
  }

  /** The file's rows as the table has them now, and as it will have them. */
  async *rows(): AsyncGenerator<{ before: Batch; after: Batch }> {
    const after = this.#arranged(this.#table, this.#changes);
    for await (const before of this.#read(this.#table)) yield { before, after: (await after.next()).value! };
    await after.next();
  }

  /** Replaces the file if it would not be read rightly as it is, and tells whether it did. The old one goes to the trash. */
  async run(): Promise<boolean> {
    if (!(await this.#isOutdated())) return false;
    const { host, hdfs, transaction, checkpoint } = this.#context;
    const { status, reading } = this.#file;
    const { table, changes } = this.#asCopied();
    const storage = { ...reading.storage, columns: changes.map(({ field }) => field) };
    const encoding = await encodingOf(storage, table.properties, this.#context);
    const staged = new StagedFile(encoding, transaction.staging);
    const digest = this.#matching.isText ? new RowDigest(storage.columns) : undefined;
    for await (const batch of this.#arranged(table, changes)) {
      digest?.add(batch);
      for (const part of batch.split(host.batchSize)) {
        await staged.write(part);
        await checkpoint();
      }
    }
    const content = await staged.close();
    discard(status.path, this.#table, this.#context);
    // The name of a text file tells how it is compressed.
    const packed = fileKindOf(storage.inputFormat) === 'text' && compressionOfFile(status.name);
    const stem = packed ? status.name.slice(0, -packed.extension.length) : status.name;
    const extension = encoding.format.extension?.(encoding.layout) ?? '';
    const name = stem.endsWith(extension) ? stem : stem + extension;
    const folder = parentOf(status.path);
    const written = await hdfs.putContent(joinPath(folder, freeName(name, folder, hdfs)), content);
    if (digest) await this.#checkCopy({ ...table, storage }, written, digest);
    return true;
  }

  /** A SerDe for text may not read all that it writes: OpenCSVSerde loses a backslash. */
  async #checkCopy(table: Table, status: FileStatus, expected: RowDigest): Promise<void> {
    const found = new RowDigest(table.storage.columns);
    for await (const batch of this.#scan(table, table.storage, status)) found.add(batch);
    if (found.equals(expected)) return;
    throw ddlError(`The SerDe of ${table.name} cannot write all the values of ${status.name} as they are`, {
      explanation:
        'Nothing was changed. Make the table that you want with CREATE TABLE ... STORED AS ORC AS SELECT.',
    });
  }

  async #isOutdated(): Promise<boolean> {
    const { byName, isText } = this.#matching;
    const changes = this.#changes;
    if (this.#table.storage.columns.some((_, at) => changes[at]?.source !== at)) return true;
    const own = this.#file.reading.layout.columns.slice(0, changes.length);
    if (!isText && own.some(({ type }, at) => !sameType(type, changes[at]!.field.type))) return true;
    const renamed = own.flatMap(({ name }, at) => (byName && name !== changes[at]!.field.name ? at : []));
    if (renamed.length === 0) return false;
    // A column that finds no values is often renamed to what the file calls it, and a copy would lose those.
    for await (const batch of this.#read(this.#table))
      if (renamed.some((at) => valuesOf(batch.column(at)).some((value) => value !== null))) return true;
    return false;
  }

  /** Fields are copied as text, so that what does not fit its type stays as it is, and so do header lines. */
  #asCopied(): { table: Table; changes: readonly ColumnChange[] } {
    const { byName, isText } = this.#matching;
    const { properties } = this.#file.reading.layout;
    const isFields = isText && !byName;
    const obstacle = (isFields ? [TAKES_REST] : isText ? SKIPPED_LINES : []).find((key) =>
      /^(true|[1-9]\d*)$/i.test(properties.get(key) ?? ''),
    );
    if (obstacle) {
      throw ddlError(`The files of ${this.#table.name} cannot be rewritten, as it has ${obstacle}`, {
        explanation: 'Make the table that you want with CREATE TABLE ... AS SELECT.',
      });
    }
    if (!isFields) return { table: this.#table, changes: this.#changes };
    return {
      table: { ...this.#table, properties: withoutEntry(this.#table.properties, ...SKIPPED_LINES) },
      changes: this.#changes.map(({ field, source }) => ({
        field: isPrimitive(field.type) ? { ...field, type: STRING } : field,
        source,
      })),
    };
  }

  /** The rows in the new columns' order and types. Text is parsed as the new type; anything else is converted. */
  async *#arranged(table: Table, changes: readonly ColumnChange[]): AsyncGenerator<Batch, undefined> {
    const { isText } = this.#matching;
    const types = new Map(changes.map(({ field, source }) => [source, field.type]));
    for await (const batch of this.#read(table, isText ? types : undefined)) {
      yield batch.project(
        changes.map(({ field, source }) => {
          if (source === undefined) return constantVector(field.type, null, batch.length);
          return isText ? source : converted(batch, source, table.storage.columns[source]!, field.type);
        }),
      );
    }
  }

  /** `types` replaces those of some columns, by their places. */
  #read(described: Table, types?: ReadonlyMap<number | undefined, HiveType>): Batches {
    const retyped = <T extends { readonly columns: readonly Field[] }>(storage: T): T => ({
      ...storage,
      columns: storage.columns.map((column, at) => ({ ...column, type: types?.get(at) ?? column.type })),
    });
    const table = { ...described, storage: retyped(described.storage) };
    return this.#scan(table, retyped(this.#file.reading.storage), this.#file.status);
  }

  #scan(table: Table, storage: Storage, status: FileStatus): Batches {
    const reading = readingOf(table, storage, this.#context);
    // This table is only an intermediate form, so notes about its rows are suppressed.
    const quiet = Object.assign({}, this.#context, { reportScan: async () => {} });
    return scanFiles(scanOfStoredColumns(table), [{ status, reading }], quiet);
  }
}

function converted(batch: Batch, at: number, from: Field, to: HiveType): Vector {
  try {
    return convertVector(batch.column(at), from.type, to, 'name');
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    throw ddlError(
      `The values of ${from.name} cannot be converted from ${typeName(from.type)} to ${typeName(to)}`,
      {
        explanation: 'Add a new column of that type instead.',
      },
    );
  }
}
