import { PRIMITIVES } from './column-kinds.ts';
import type { Script } from './scripts.ts';

const TYPES = [...PRIMITIVES.map(({ type }) => type), 'decimal(22,1)', 'char(12)', 'binary'];

function columnsAs(type?: string): string {
  return PRIMITIVES.map((kind) => `${kind.sample} ${type ?? kind.type}`).join(', ');
}

function scriptFor(format: string, type: string, database: string, isPartitioned: boolean): Script {
  const samples = PRIMITIVES.map(({ sample }) => sample);
  const statements = [
    `CREATE DATABASE ${database}`,
    `USE ${database}`,
    'SET hive.metastore.disallow.incompatible.col.type.changes=false',
    `CREATE TABLE t (${columnsAs()}) ${isPartitioned ? 'PARTITIONED BY (p int) ' : ''}STORED AS ${format}`,
    `INSERT INTO t ${isPartitioned ? 'PARTITION (p=1) ' : ''}SELECT ${samples.join(', ')} FROM source.samples`,
    // One column at a time, and back again, since one that cannot be read may spoil the others.
    ...PRIMITIVES.flatMap(({ sample, type: old }) => [
      `ALTER TABLE t CHANGE ${sample} ${sample} ${type}`,
      `SELECT ${sample} FROM t`,
      `ALTER TABLE t CHANGE ${sample} ${sample} ${old}`,
    ]),
  ];
  return { database, steps: statements.map((sql) => ({ sql })) };
}

/** Every simple type changed to every other: in each way of storing values, and in a partition that keeps the old type. */
export const TYPE_CHANGES: readonly Script[] = ['TEXTFILE', 'ORC', 'PARQUET', 'AVRO', 'partition'].flatMap(
  (format) =>
    TYPES.map((type, at) =>
      format === 'partition'
        ? scriptFor('TEXTFILE', type, `retyped_partition${at}`, true)
        : scriptFor(format, type, `retyped_${format.toLowerCase()}${at}`, false),
    ),
);
