import type { Batch } from '../../columns/batch.ts';
import { constantVector } from '../../columns/vector.ts';
import { compileExpression } from '../../compiler/evaluate.ts';
import type { Batches } from '../../execution/context.ts';
import { holdingsOf } from '../holdings.ts';
import type { ConversionLoss } from '../../execution/facts.ts';
import { bucketNumber, bucketOrder } from '../../execution/write/buckets.ts';
import { Conversion } from '../../execution/write/conversion.ts';
import { spreadRows } from '../../execution/write/spread.ts';
import { type Encoding, encodingOf, type StagedFile } from '../../execution/write/staged-file.ts';
import { UnreadableTextWatch } from '../../execution/write/unreadable-text.ts';
import { type Storage, type Table, withTableSerdeProperties } from '../../metastore/model.ts';
import { DEFAULT_PARTITION, partitionName, type PartitionValues } from '../../metastore/partition-name.ts';
import { newColumn } from '../../plan/columns.ts';
import type { Column, Expression } from '../../plan/expression.ts';
import { plainPrinterFor } from '../../types/print.ts';
import { INT } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import type { StatementContext } from '../context.ts';
import { constraintCheck } from './constraints.ts';
import { FolderWriter } from './folder-writer.ts';
import { checkFileCount, checkPartitionCount } from './partitioning.ts';
import type { Reducers } from './reducers.ts';
import { fieldsInZone } from '../../types/instant.ts';

export interface Destination {
  readonly table: Table;
  /** The values of the first partition columns. The rows bring those of the others. */
  readonly fixed: PartitionValues;
  readonly overwrite: boolean;
  /** Whether the statement also makes the table. Hive then gathers no statistics of columns. */
  readonly isNew?: boolean;
}

export interface Source {
  readonly batches: Batches;
  readonly columns: readonly Column[];
  /** For each stored column, then each dynamic partition column. */
  readonly values: readonly Expression[];
  /** One, unless it is given. */
  readonly reducers?: Reducers;
}

/** New files for a partition, or for a table that has none. */
export interface StagedFolder {
  readonly values: PartitionValues;
  readonly folder: FolderWriter;
}

/** Turns rows into the files of a table, by its partitions, buckets and constraints. It changes nothing that can be seen. */
export class TableWriter {
  /** The values that did not fit their columns, once the rows are staged. */
  losses: readonly ConversionLoss[] = [];
  readonly #destination: Destination;
  readonly #source: Required<Source>;
  readonly #context: StatementContext;
  readonly #stored: readonly Column[];
  /** As in Hive, a partition is named by the value as it comes, without a cast. */
  readonly #dynamic: readonly Column[];
  readonly #folders = new Map<string, StagedFolder>();
  readonly #encodings = new Map<Storage, Promise<Encoding>>();
  #fileCount = 0;

  constructor(destination: Destination, source: Source, context: StatementContext) {
    this.#destination = destination;
    this.#source = { reducers: { current: 0, count: 1 }, ...source };
    this.#context = context;
    this.#stored = destination.table.storage.columns.map(({ name, type }) => newColumn(name, type));
    this.#dynamic = source.values.slice(this.#stored.length).map(({ type }) => newColumn('partition', type));
  }

  async stage(): Promise<StagedFolder[]> {
    const { table, fixed } = this.#destination;
    const { host, report } = this.#context;
    const { buckets } = table.storage;
    const conversion = new Conversion(
      this.#source.values,
      fieldsInZone([...this.#stored, ...this.#dynamic], this.#context.timeZone),
      this.#source.columns,
    );
    const unreadable = new UnreadableTextWatch(table.storage, table.properties);
    await spreadRows(
      this.#numbered(conversion, unreadable),
      {
        stored: this.#stored,
        keys: [...this.#dynamic, newColumn('number', INT)],
        sortBy: buckets ? bucketOrder(buckets, this.#stored) : [],
        fileFor: (key) => this.#fileFor(key),
      },
      holdingsOf(this.#context),
      host.clock,
    );
    this.losses = conversion.losses(table.name);
    [...this.losses, ...unreadable.facts(table.name)].forEach(report);

    if (this.#dynamic.length === 0) await this.#folderFor(fixed);
    const filesEach = buckets?.count ?? (this.#dynamic.length === 0 ? this.#source.reducers.count : 0);
    checkFileCount(filesEach * this.#folders.size, this.#context);
    for (const { folder } of this.#folders.values()) folder.fillUpTo(filesEach);
    return [...this.#folders.values()];
  }

  /** The rows as they are stored, with their partition values and the number of their file. */
  async *#numbered(conversion: Conversion, unreadable: UnreadableTextWatch): Batches {
    const { table } = this.#destination;
    const { batches, reducers } = this.#source;
    const { buckets } = table.storage;
    const check = constraintCheck(table, this.#context);
    const numbers = buckets
      ? compileExpression(bucketNumber(buckets, table.properties, this.#stored), this.#stored)
      : ({ length }: Batch) => constantVector(INT, reducers.current, length);
    for await (const given of batches) {
      const batch = conversion.convert(given);
      check(batch);
      unreadable.add(batch);
      yield batch.beside(batch.project([numbers(batch)]));
    }
  }

  async #fileFor(key: readonly Value[]): Promise<StagedFile> {
    const found = this.#dynamic.map(({ type }, at) => {
      const text = key[at] === null ? '' : plainPrinterFor(type)(key[at]!);
      const name = text || this.#context.settings.text('hive.exec.default.partition.name');
      return name === DEFAULT_PARTITION ? null : name;
    });
    const folder = await this.#folderFor([...this.#destination.fixed, ...found]);
    if (found.length > 0) {
      const tasks = this.#destination.table.storage.buckets?.count ?? this.#source.reducers.count;
      checkPartitionCount(this.#folders.size, tasks, this.#context);
    }
    checkFileCount(++this.#fileCount, this.#context);
    return folder.file(key.at(-1) as number);
  }

  async #folderFor(values: PartitionValues): Promise<FolderWriter> {
    const name = partitionName(this.#destination.table.partitionColumns, values);
    if (!this.#folders.has(name))
      this.#folders.set(name, {
        values,
        folder: new FolderWriter(await this.#encodingFor(values), this.#context),
      });
    return this.#folders.get(name)!.folder;
  }

  /** Files that join those of a partition must be in its format, which the table may since have left. */
  #encodingFor(values: PartitionValues): Promise<Encoding> {
    const { table, overwrite } = this.#destination;
    const joined =
      overwrite || values.length === 0 ? undefined : this.#context.metastore.findPartition(table, values);
    const { storage } = joined ?? table;
    if (!this.#encodings.has(storage)) {
      this.#encodings.set(
        storage,
        encodingOf(
          { ...withTableSerdeProperties(storage, table), columns: table.storage.columns },
          table.properties,
          this.#context,
        ),
      );
    }
    return this.#encodings.get(storage)!;
  }
}
