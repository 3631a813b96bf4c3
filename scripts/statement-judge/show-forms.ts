import type { Sketch, TableSketch } from './sketch.ts';

const PATHS = {
  struct: ['', '.name', '.aGe', '.missing'],
  array: ['', '.$elem$'],
  map: ['.$key$', '.$value$'],
};

export function select(sketch: Sketch, table: TableSketch): void {
  const { random, views } = sketch;
  if (views.length > 0 && random.chance(0.4)) return sketch.say(`SELECT * FROM ${random.pick(views)}`);
  const [first] = table.partitionColumns;
  const struct = table.columns.find(({ kind }) => kind.type.startsWith('struct'));
  sketch.say(
    `SELECT ${random.pick(['*', struct ? `${struct.name}.AGE, ${struct.name}.name` : '*', sketch.columnOf(table)])}`,
    `FROM ${sketch.nameOf(table)}`,
    first ? sketch.maybe(0.4, `WHERE ${first.name} = ${sketch.knownPartition(table)[0]}`) : '',
  );
}

export function describe(sketch: Sketch, table: TableSketch): void {
  const { random, views } = sketch;
  const verb = random.pick(['DESCRIBE', 'DESCRIBE FORMATTED', 'DESC EXTENDED'], 1.3);
  if (views.length > 0 && random.chance(0.3)) return sketch.say(verb, random.pick(views));
  const { name, kind } = random.pick(table.columns);
  const paths = PATHS[/^\w+/.exec(kind.type)[0]];
  sketch.say(
    verb,
    sketch.nameOf(table),
    sketch.maybe(0.4, sketch.clause(table, sketch.knownPartition(table))),
    sketch.maybe(0.35, paths ? name + random.pick(paths) : sketch.columnOf(table)),
  );
}

export function show(sketch: Sketch, table: TableSketch): void {
  const { random, database } = sketch;
  const name = sketch.nameOf(table);
  const values = sketch.knownPartition(table).slice(0, random.between(0, 2));
  const partitions = ['SHOW PARTITIONS', name, sketch.clause(table, values)];
  const parts = random.pick([
    table.partitionColumns.length > 0 || sketch.slips() ? partitions : ['SHOW CREATE TABLE', name],
    table.partitionColumns.length > 0 ? partitions : ['SHOW TABLES'],
    ['SHOW CREATE TABLE', name],
    ['SHOW TBLPROPERTIES', name, sketch.maybe(0.4, random.pick(["('owner.team')", "('comment')"]))],
    ['SHOW COLUMNS', random.pick(['IN', 'FROM']), name],
    [
      random.pick(['SHOW TABLES', 'SHOW VIEWS'], 2),
      sketch.maybe(0.4, `IN ${sketch.slips() ? 'nowhere' : database}`),
      sketch.maybe(0.6, random.pick(["LIKE 't*'", "'*1|v*'", "LIKE 'T1'", "LIKE '*'"])),
    ],
    [`SHOW TABLE EXTENDED LIKE '${table.name}'`, sketch.maybe(0.3, sketch.clause(table, values))],
  ]);
  sketch.say(...parts);
}

export function aboutDatabase(sketch: Sketch): void {
  const { random, database } = sketch;
  const name = sketch.slips() ? 'nowhere' : database;
  sketch.say(
    random.pick([
      `DESCRIBE DATABASE EXTENDED ${name}`,
      `ALTER DATABASE ${name} SET DBPROPERTIES ('edited'='yes')`,
      `ALTER DATABASE ${name} SET OWNER ROLE keepers`,
      `CREATE DATABASE ${sketch.maybe(0.5, 'IF NOT EXISTS ')}${database}`,
      `SHOW DATABASES LIKE '${name}'`,
      `SHOW CREATE DATABASE ${name}`,
      `DROP DATABASE ${name}`,
      `USE ${name}`,
    ]),
  );
}
