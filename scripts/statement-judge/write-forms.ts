import { PRIMITIVES } from './column-kinds.ts';
import type { ColumnSketch, Sketch, TableSketch } from './sketch.ts';

export function load(sketch: Sketch, table: TableSketch): void {
  const { random } = sketch;
  // Hive 3 runs a job to put loaded rows into buckets, which Hive 2 cannot.
  if (table.isBucketed || (table.format !== 'TEXTFILE' && !random.chance(0.15))) return;
  const folder = sketch.freshPath('in');
  sketch.writeRows(`${folder}/rows.txt`, table);
  if (random.chance(0.25))
    sketch.writeRows(`${folder}/${random.pick(['more.csv', '_hidden', 'more'])}`, table);
  const source = sketch.slips() ? 'missing' : random.pick(['rows.txt', 'rows.txt', '', '*']);
  const isLocal = random.chance(0.6);
  // The real Hive has one disk for both, so the files are written to both of Skep's.
  sketch.say(
    'LOAD DATA',
    isLocal ? 'LOCAL' : '',
    `INPATH '${folder}/${source}'`,
    sketch.maybe(0.25, 'OVERWRITE'),
    `INTO TABLE ${sketch.nameOf(table)}`,
    sketch.clause(table, random.chance(0.6) ? sketch.newPartition(table) : sketch.knownPartition(table)),
  );
}

/** Puts a file straight into a table's folder, and perhaps tells the metastore. */
export function putFile(sketch: Sketch, table: TableSketch): void {
  if (table.format !== 'TEXTFILE' || table.isBucketed) return;
  const folders = table.partitionColumns.map(
    ({ name, literals }) => `${name}=${sketch.random.pick(literals.slice(0, 2)).replaceAll("'", '')}`,
  );
  sketch.writeRows([table.folder, ...folders, sketch.freshName('put')].join('/'), table);
  if (folders.length > 0) sketch.say('MSCK REPAIR TABLE', sketch.nameOf(table));
}

function rowsFor(sketch: Sketch, columns: readonly ColumnSketch[], dynamic: TableSketch['partitionColumns']) {
  const { random } = sketch;
  const extra = sketch.slips() ? ['1'] : [];
  if (columns.every(({ kind }) => kind.literals) && random.chance(0.4)) {
    const row = () => [
      ...columns.map(({ kind }) => random.pick([...kind.literals, 'NULL'])),
      ...dynamic.map(({ literals }) => random.pick(literals.slice(0, 2))),
      ...extra,
    ];
    return `VALUES ${Array.from({ length: random.between(1, 3) }, () => `(${row().join(', ')})`).join(', ')}`;
  }
  const selected = [
    ...columns.map(({ kind }) => (random.chance(0.12) ? random.pick(PRIMITIVES) : kind).sample),
    ...dynamic.map(({ sample }) => sample),
    ...extra,
  ];
  const where = sketch.maybe(0.3, random.pick([' WHERE i > 0', ' WHERE i IS NULL', ' WHERE i = 99']));
  return `SELECT ${selected.join(', ')} FROM source.samples${where}`;
}

export function insert(sketch: Sketch, table: TableSketch): void {
  const { random } = sketch;
  if (sketch.jobsLeft-- <= 0) return;
  const { partitionColumns } = table;
  const fixedCount = random.chance(0.5)
    ? partitionColumns.length
    : random.between(0, partitionColumns.length);
  const values = random.chance(0.6) ? sketch.newPartition(table) : sketch.knownPartition(table);
  const dynamic = partitionColumns.slice(fixedCount);
  if (fixedCount === 0 && dynamic.length > 0 && !random.chance(0.1))
    sketch.say('SET hive.exec.dynamic.partition.mode=nonstrict');
  const entries = partitionColumns.map(({ name }, i) => (i < fixedCount ? `${name}=${values[i]}` : name));
  const clause = dynamic.length > 0 ? `PARTITION (${entries.join(', ')})` : sketch.clause(table, values);
  const isOverwrite = random.chance(0.3);
  const isListed = !isOverwrite && random.chance(0.4);
  const columns = isListed ? table.columns.filter((_, i) => i === 0 || random.chance(0.6)) : table.columns;
  if (isListed && random.chance(0.5)) columns.reverse();
  const listed = [...columns, ...(sketch.slips() ? [] : dynamic)].map(({ name }) => name);
  if (sketch.slips()) listed[0] = random.pick(['missing', ...partitionColumns.map(({ name }) => name)]);
  sketch.say(
    isOverwrite ? 'INSERT OVERWRITE TABLE' : random.pick(['INSERT INTO', 'INSERT INTO TABLE']),
    sketch.nameOf(table),
    clause,
    sketch.maybe(isOverwrite && clause ? 0.15 : 0, 'IF NOT EXISTS'),
    isListed ? `(${listed.join(', ')})` : '',
    rowsFor(sketch, columns, dynamic),
  );
}

/** A multi-insert, into two tables or twice into one. */
export function insertTwice(sketch: Sketch, table: TableSketch): void {
  if (sketch.jobsLeft-- <= 0) return;
  const branch = (target: TableSketch, condition: string) => [
    sketch.random.pick(['INSERT INTO TABLE', 'INSERT OVERWRITE TABLE']),
    sketch.nameOf(target),
    sketch.clause(target, sketch.newPartition(target)),
    `SELECT ${target.columns.map(({ kind }) => kind.sample).join(', ')} WHERE ${condition}`,
  ];
  sketch.say('FROM source.samples', ...branch(table, 'i > 0'), ...branch(sketch.tables.at(-1), 'i < 0'));
}

/** Reads a table in a job, as it is after whatever was altered, and writes the rows back. */
export function copyRows(sketch: Sketch, table: TableSketch): void {
  if (sketch.jobsLeft-- <= 0) return;
  sketch.say(
    sketch.random.pick(['INSERT INTO TABLE', 'INSERT OVERWRITE TABLE']),
    sketch.nameOf(table),
    sketch.clause(table, sketch.knownPartition(table)),
    `SELECT ${table.columns.map(({ name }) => name).join(', ')} FROM ${table.name}`,
  );
}

export function writeDirectory(sketch: Sketch, table: TableSketch): void {
  if (sketch.jobsLeft-- <= 0) return;
  sketch.say(
    `INSERT OVERWRITE DIRECTORY '${sketch.freshPath('out')}'`,
    sketch.maybe(0.6, "ROW FORMAT DELIMITED FIELDS TERMINATED BY ','"),
    `SELECT * FROM ${sketch.nameOf(table)}`,
  );
}

export function truncate(sketch: Sketch, table: TableSketch): void {
  const values = sketch.knownPartition(table).slice(0, sketch.random.between(0, 2));
  sketch.say('TRUNCATE TABLE', sketch.nameOf(table), sketch.clause(table, values));
}
