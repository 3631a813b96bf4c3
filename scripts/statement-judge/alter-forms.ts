import { FORMATS, TYPES_TO_CHANGE_TO } from './create-forms.ts';
import { definitionOf, type Sketch, type TableSketch } from './sketch.ts';

function alter(sketch: Sketch, table: TableSketch, ...parts: string[]): void {
  sketch.say('ALTER TABLE', sketch.nameOf(table), ...parts);
}

function cascade(sketch: Sketch, table: TableSketch): string {
  return sketch.maybe(table.partitionColumns.length > 0 ? 0.5 : 0.05, 'CASCADE');
}

function onePartition(sketch: Sketch, table: TableSketch, probability: number): string {
  return sketch.maybe(probability, sketch.clause(table, sketch.knownPartition(table)));
}

export function changeType(sketch: Sketch, table: TableSketch): void {
  const { random } = sketch;
  const at = random.between(0, table.columns.length - 1);
  const column = { name: table.columns[at].name, kind: random.pick(TYPES_TO_CHANGE_TO) };
  if (random.chance(0.5)) sketch.say('SET hive.metastore.disallow.incompatible.col.type.changes=false');
  alter(sketch, table, 'CHANGE', column.name, definitionOf(column), cascade(sketch, table));
  table.columns[at] = column;
  sketch.say(`SELECT * FROM ${table.name}`);
}

export function changeColumns(sketch: Sketch, table: TableSketch): void {
  const { random } = sketch;
  const added = sketch.newColumn();
  random.pick(
    [
      () => {
        const definition = sketch.slips() ? `${sketch.columnOf(table)} int` : definitionOf(added);
        alter(sketch, table, `ADD COLUMNS (${definition})`, cascade(sketch, table));
        table.columns.push(added);
      },
      () => {
        table.columns = [...table.columns.slice(0, random.between(1, table.columns.length)), added];
        if (random.chance(0.5)) table.columns.pop();
        const definitions = table.columns.map(definitionOf).join(', ');
        alter(sketch, table, `REPLACE COLUMNS (${definitions})`, cascade(sketch, table));
      },
      () => {
        const at = random.between(0, table.columns.length - 1);
        const { name, kind } = table.columns[at];
        table.columns[at] = { name: added.name, kind };
        alter(
          sketch,
          table,
          `CHANGE COLUMN ${sketch.slips() ? 'missing' : name} ${added.name} ${kind.type}`,
          sketch.maybe(0.3, "COMMENT 'renamed'"),
          sketch.maybe(0.3, random.pick(['FIRST', `AFTER ${sketch.columnOf(table)}`])),
          cascade(sketch, table),
        );
      },
      () => alter(sketch, table, onePartition(sketch, table, 1), `ADD COLUMNS (${definitionOf(added)})`),
    ],
    1.5,
  )();
}

export function changePartitions(sketch: Sketch, table: TableSketch): void {
  const { random } = sketch;
  if (table.partitionColumns.length === 0) {
    if (sketch.slips()) alter(sketch, table, random.pick(['ADD', 'DROP']), 'PARTITION (yr=2024)');
    return;
  }
  const known = () => sketch.clause(table, sketch.knownPartition(table));
  const fresh = () => sketch.clause(table, sketch.newPartition(table));
  const located = () => `${fresh()}${sketch.maybe(0.25, ` LOCATION '${sketch.freshPath('part')}'`)}`;
  const [{ name, literals }] = table.partitionColumns;
  const compared = `PARTITION (${name} ${random.pick(['=', '<', '>=', '!='])} ${random.pick(literals)})`;
  const others = sketch.tables.filter((other) => other !== table);
  const action = random.pick(
    [
      () => ['ADD', sketch.maybe(0.3, 'IF NOT EXISTS'), located(), random.chance(0.3) ? located() : ''],
      () => ['DROP', sketch.maybe(0.4, 'IF EXISTS'), random.chance(0.3) ? compared : known()],
      () => [known(), 'RENAME TO', fresh()],
      () => [`PARTITION COLUMN (${name} ${random.pick(['string', 'bigint'])})`],
      () => ['EXCHANGE', known(), `WITH TABLE ${random.pick([...others, table], 3).name}`],
      () => ['TOUCH', known()],
    ],
    1.8,
  );
  alter(sketch, table, ...action());
}

export function changeStorage(sketch: Sketch, table: TableSketch): void {
  const { random } = sketch;
  const part = onePartition(sketch, table, 0.3);
  const column = sketch.columnOf(table);
  const parts = random.pick([
    [`SET TBLPROPERTIES (${random.pick(["'comment'='new words'", "'k'='v', 'owner.team'='wasps'"])})`],
    [`SET TBLPROPERTIES ('EXTERNAL'='${random.pick(['TRUE', 'FALSE'])}')`],
    ['UNSET TBLPROPERTIES', sketch.maybe(0.5, 'IF EXISTS'), random.pick(["('owner.team')", "('comment')"])],
    [part, `SET SERDEPROPERTIES (${random.pick(["'field.delim'=','", "'serialization.null.format'=''"])})`],
    // Files of another format would only show how each reader fails.
    table.partitionColumns.length > 0 ? [`SET FILEFORMAT ${random.pick(FORMATS)}`] : ['TOUCH'],
    [random.pick(['NOT SORTED', 'NOT CLUSTERED', 'NOT SKEWED', `SKEWED BY (${column}) ON ('1', '2')`])],
  ]);
  alter(sketch, table, ...parts);
}

export function rename(sketch: Sketch, table: TableSketch): void {
  if (sketch.random.chance(0.15))
    return alter(sketch, table, 'RENAME TO', sketch.random.pick([sketch.tables[0].name, 'nowhere.t']));
  const name = sketch.freshName('t');
  sketch.say(`ALTER TABLE ${table.name} RENAME TO ${name}`);
  table.name = name;
}
