import { KINDS, PARTITION_KINDS, PRIMITIVES } from './column-kinds.ts';
import { definitionOf, type Sketch, type TableSketch } from './sketch.ts';

export const FORMATS = ['TEXTFILE', 'ORC', 'PARQUET', 'AVRO', 'SEQUENCEFILE', 'RCFILE'];

const ROW_FORMATS = [
  ['\x01', ''],
  [',', "ROW FORMAT DELIMITED FIELDS TERMINATED BY ','"],
  ['\t', "ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\t' LINES TERMINATED BY '\\n'"],
  ['|', "ROW FORMAT DELIMITED FIELDS TERMINATED BY '|' NULL DEFINED AS 'oops'"],
  [',', "ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' ESCAPED BY '#' COLLECTION ITEMS TERMINATED BY ':'"],
  [',', "ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde'"],
];

function storageOf(sketch: Sketch) {
  const { random } = sketch;
  const format = random.chance(0.3) ? 'TEXTFILE' : random.pick(FORMATS);
  const isText = format === 'TEXTFILE';
  const [delimiter, rowFormat] = isText ? random.pick(ROW_FORMATS) : ROW_FORMATS[0];
  const storedAs = sketch.maybe(isText ? 0.5 : 1, `STORED AS ${format}`);
  return { format, delimiter, clauses: [rowFormat, storedAs] };
}

function newName(sketch: Sketch): string {
  return sketch.tables.length > 0 && sketch.slips() ? sketch.tables[0].name : sketch.freshName('t');
}

function record(sketch: Sketch, table: TableSketch): void {
  if (!sketch.tables.some(({ name }) => name === table.name)) sketch.tables.push(table);
}

export function createTable(sketch: Sketch): void {
  const { random } = sketch;
  const name = newName(sketch);
  const columns = Array.from({ length: random.between(1, 4) }, () => sketch.newColumn());
  const first = random.between(0, PARTITION_KINDS.length - 1);
  const partitionColumns = [...PARTITION_KINDS, ...PARTITION_KINDS].slice(
    first,
    first + random.pick([0, 0, 1, 1, 2]),
  );
  const { format, delimiter, clauses } = storageOf(sketch);
  const isExternal = random.chance(0.25);
  const location = random.chance(isExternal ? 0.8 : 0.1) ? sketch.freshPath('place') : undefined;
  const key = columns.find(({ kind }) => PRIMITIVES.includes(kind));
  const isBucketed = key !== undefined && random.chance(0.12);
  const definitions = columns.map((column) => definitionOf(column) + sketch.maybe(0.15, " COMMENT 'a note'"));
  if (sketch.tables.length > 0 && sketch.slips())
    definitions.push(random.pick([definitions[0], 'yr int', 'x decimal(40,2)', 'x varchar', 'x text']));
  const properties = [
    // Hive 2 hashes as version 1 does.
    isBucketed ? "'bucketing_version'='1'" : '',
    sketch.maybe(0.2, "'owner.team'='bees'"),
    sketch.maybe(0.04, "'immutable'='true'"),
    sketch.maybe(format === 'TEXTFILE' ? 0.1 : 0, "'skip.header.line.count'='1'"),
  ].filter(Boolean);
  const partitionedBy = partitionColumns.map((column) => `${column.name} ${column.type}`).join(', ');
  sketch.say(
    'CREATE',
    sketch.maybe(partitionColumns.length > 0 ? 0.01 : 0.08, 'TEMPORARY'),
    isExternal ? 'EXTERNAL' : '',
    'TABLE',
    sketch.maybe(0.15, 'IF NOT EXISTS'),
    `${name} (${definitions.join(', ')})`,
    sketch.maybe(0.15, "COMMENT 'about it'"),
    partitionedBy && `PARTITIONED BY (${partitionedBy})`,
    isBucketed
      ? `CLUSTERED BY (${key.name}) ${sketch.maybe(0.4, `SORTED BY (${key.name} DESC) `)}INTO 2 BUCKETS`
      : '',
    ...clauses,
    location ? `LOCATION '${location}'` : '',
    properties.length > 0 ? `TBLPROPERTIES (${properties.join(', ')})` : '',
  );
  const folder = location ?? sketch.warehouseFolder(name);
  record(sketch, { name, columns, partitionColumns, partitions: [], format, delimiter, isBucketed, folder });
}

export function createLike(sketch: Sketch, model: TableSketch): void {
  if (model.isBucketed) return;
  const name = newName(sketch);
  const format = sketch.random.chance(0.25) ? sketch.random.pick(FORMATS) : undefined;
  const location = sketch.random.chance(0.3) ? sketch.freshPath('place') : undefined;
  sketch.say(
    'CREATE',
    sketch.maybe(0.25, 'EXTERNAL'),
    `TABLE ${name} LIKE ${sketch.nameOf(model)}`,
    format ? `STORED AS ${format}` : '',
    location ? `LOCATION '${location}'` : '',
    sketch.maybe(0.2, "TBLPROPERTIES ('copy'='yes')"),
  );
  record(sketch, {
    ...model,
    name,
    columns: [...model.columns],
    partitions: [],
    format: format ?? model.format,
    folder: location ?? sketch.warehouseFolder(name),
  });
}

export function createAs(sketch: Sketch, source: TableSketch): void {
  const { random } = sketch;
  if (sketch.jobsLeft-- <= 0) return;
  const name = newName(sketch);
  const { format, delimiter, clauses } = storageOf(sketch);
  const isCopy = random.chance(0.4);
  const columns = isCopy
    ? [...source.columns]
    : Array.from({ length: random.between(1, 4) }, () => sketch.newColumn());
  const selected = columns.map((column) =>
    isCopy ? column.name : `${column.kind.sample} AS ${column.name}`,
  );
  if (random.chance(0.2))
    selected.push(random.pick(['1 + 1', "'x' AS Mixed", 'NULL AS nothing', selected[0]]));
  sketch.say(
    'CREATE',
    sketch.maybe(0.1, random.pick(['TEMPORARY', 'EXTERNAL'])),
    `TABLE ${name}`,
    sketch.maybe(0.1, "COMMENT 'a copy'"),
    ...clauses,
    `AS SELECT ${selected.join(', ')} FROM ${isCopy ? sketch.nameOf(source) : 'source.samples'}`,
  );
  const folder = sketch.warehouseFolder(name);
  record(sketch, {
    name,
    columns,
    partitionColumns: [],
    partitions: [],
    format,
    delimiter,
    isBucketed: false,
    folder,
  });
  sketch.say(`SELECT * FROM ${name}`);
}

export function createView(sketch: Sketch, table: TableSketch): void {
  const { random, views } = sketch;
  const name = views.length > 0 && random.chance(0.4) ? views[0] : sketch.freshName('v');
  const selected = random.pick(['*', sketch.columnOf(table), `${sketch.columnOf(table)} AS Renamed, 1 + 1`]);
  const query = `AS SELECT ${selected} FROM ${sketch.nameOf(table)}`;
  if (views.includes(name) && random.chance(0.5)) sketch.say(`ALTER VIEW ${name}`, query);
  else {
    sketch.say(
      random.pick(['CREATE VIEW', 'CREATE OR REPLACE VIEW', 'CREATE VIEW IF NOT EXISTS']),
      name,
      sketch.maybe(0.2, "(x COMMENT 'the first')"),
      sketch.maybe(0.2, "COMMENT 'a view'"),
      query,
    );
  }
  views.push(name);
}

export function drop(sketch: Sketch, table: TableSketch): void {
  const { random } = sketch;
  if (random.chance(0.25)) {
    return sketch.say(
      'DROP VIEW',
      sketch.maybe(0.3, 'IF EXISTS'),
      random.pick([...sketch.views, table.name]),
    );
  }
  sketch.say('DROP TABLE', sketch.maybe(0.3, 'IF EXISTS'), sketch.nameOf(table), sketch.maybe(0.2, 'PURGE'));
  sketch.tables.splice(sketch.tables.indexOf(table), 1);
}

export const TYPES_TO_CHANGE_TO = [
  ...KINDS.filter(({ type }) => /^(string|double|bigint|decimal)/.test(type)),
  ...PRIMITIVES,
  { ...PRIMITIVES[4], type: 'decimal(22,1)' },
  { ...PRIMITIVES[9], type: 'varchar(3)' },
  { ...PRIMITIVES[10], type: 'char(12)' },
];
