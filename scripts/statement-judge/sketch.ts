import type { Random } from '../../src/samples/random.ts';
import { type ColumnKind, KINDS, type PartitionKind } from './column-kinds.ts';

/** A statement, or a file to write. */
export type Step = { readonly sql: string } | { readonly path: string; readonly text: string };

export interface ColumnSketch {
  readonly name: string;
  readonly kind: ColumnKind;
}

/** What a script believes of a table. A wrong belief only makes a mistaken statement, which is judged too. */
export interface TableSketch {
  name: string;
  columns: ColumnSketch[];
  readonly partitionColumns: readonly PartitionKind[];
  /** Each as its literals. */
  partitions: string[][];
  readonly format: string;
  readonly delimiter: string;
  readonly isBucketed: boolean;
  readonly folder: string;
}

/** A statement that needs a MapReduce job takes Hive ten times as long as another. */
const MOST_JOBS = 3;

/** A script while it is written: its steps so far, and the objects that they have made. */
export class Sketch {
  readonly random: Random;
  /** The script's own database. Its other files are in a folder of the same name. */
  readonly database: string;
  readonly steps: Step[] = [];
  readonly tables: TableSketch[] = [];
  readonly views: string[] = [];
  jobsLeft = MOST_JOBS;
  #names = 0;

  constructor(random: Random, database: string) {
    this.random = random;
    this.database = database;
  }

  /** Adds a statement, made of the parts that are not empty. */
  say(...parts: string[]): void {
    this.steps.push({ sql: parts.filter(Boolean).join(' ') });
  }

  maybe(probability: number, text: string): string {
    return this.random.chance(probability) ? text : '';
  }

  /** Now and then, a person gets a part of a statement wrong. */
  slips(): boolean {
    return this.random.chance(0.05);
  }

  freshName(prefix: string): string {
    return `${prefix}${++this.#names}`;
  }

  freshPath(prefix: string): string {
    return `/${this.database}/${this.freshName(prefix)}`;
  }

  newColumn(): ColumnSketch {
    return { name: this.freshName('c'), kind: this.random.pick(KINDS, 1.3) };
  }

  warehouseFolder(name: string): string {
    return `/user/hive/warehouse/${this.database}.db/${name}`;
  }

  nameOf({ name }: TableSketch): string {
    if (this.random.chance(0.02)) return this.random.pick(['missing', `nowhere.${name}`, ...this.views]);
    return this.random.pick([name, name, name.toUpperCase(), `${this.database}.${name}`, `\`${name}\``], 2);
  }

  columnOf({ columns, partitionColumns }: TableSketch): string {
    if (!this.slips()) return this.random.pick(columns).name;
    return this.random.pick(['missing', ...partitionColumns.map(({ name }) => name)]);
  }

  newPartition(table: TableSketch): string[] {
    const values = table.partitionColumns.map(({ literals }) => this.random.pick(literals));
    table.partitions.push(values);
    return values;
  }

  knownPartition(table: TableSketch): string[] {
    if (table.partitions.length > 0 && !this.slips()) return this.random.pick(table.partitions);
    return table.partitionColumns.map(({ literals }) => this.random.pick(literals));
  }

  /** A PARTITION clause for the first columns; as a rule none for a table without partitions. */
  clause({ partitionColumns }: TableSketch, values: readonly string[]): string {
    const entries = values.map((value, i) => `${partitionColumns[i].name}=${value}`);
    if (this.random.chance(0.04)) {
      this.random.pick([() => entries.pop(), () => entries.push("other='x'"), () => entries.reverse()])();
    }
    return entries.length > 0 ? `PARTITION (${entries.join(', ')})` : '';
  }

  /** Writes a text file of rows for a table, some with a field too few, too many or of the wrong type. */
  writeRows(path: string, { columns, delimiter }: TableSketch): void {
    const { random } = this;
    const line = () => {
      const fields = columns.map(({ kind }) =>
        random.pick(random.chance(0.12) ? ['\\N', '', 'oops'] : kind.texts),
      );
      if (this.slips()) random.pick([() => fields.pop(), () => fields.push('more')])();
      return `${fields.join(delimiter)}\n`;
    };
    this.steps.push({ path, text: Array.from({ length: random.between(1, 3) }, line).join('') });
  }
}

export function definitionOf({ name, kind }: ColumnSketch): string {
  return `${name} ${kind.type}`;
}
