import { count, flag, type SettingDefinition, text } from './definition.ts';

const HIVE = 'org.apache.hadoop.hive';

/** Settings that change answers in Hive, and that Skep follows only at their defaults. */
export const FIXED: readonly SettingDefinition[] = [
  flag(
    'hive.autogen.columnalias.prefix.includefuncname',
    false,
    'Names a column without an alias after its function.',
  ),
  text('hive.ddl.output.format', 'text', 'At json, SHOW and DESCRIBE answer in JSON.'),
  text('hive.datetime.formatter', 'SIMPLE', "At DATETIME, Hive 4 reads date patterns by java.time's rules."),
  flag(
    'hive.strict.timestamp.conversion',
    false,
    'Makes Hive 4 refuse casts between numbers and timestamps.',
  ),
  flag('hive.support.special.characters.tablename', true, "When off, a table's name cannot hold a slash."),
  flag('hive.strict.managed.tables', false, 'Refuses a managed table that is not transactional.'),
  flag('hive.create.as.external.legacy', false, 'Makes CREATE TABLE create an external table.'),
  flag('hive.transform.escape.input', false, "Escapes tabs and line breaks in TRANSFORM's input."),
  text(
    'hive.script.serde',
    `${HIVE}.serde2.lazy.LazySimpleSerDe`,
    'The SerDe of a TRANSFORM without ROW FORMAT.',
  ),
  text('hive.script.recordreader', `${HIVE}.ql.exec.TextRecordReader`, "Cuts TRANSFORM's output into rows."),
  text('hive.script.recordwriter', `${HIVE}.ql.exec.TextRecordWriter`, "Writes TRANSFORM's input."),
  text('hive.exec.script.wrapper', '', "A program that runs TRANSFORM's commands."),
  text('hive.fetch.output.serde', `${HIVE}.serde2.DelimitedJSONSerDe`, 'Prints the rows of a result.'),
  text(
    'hive.materializedview.serde',
    `${HIVE}.ql.io.orc.OrcSerde`,
    'The SerDe of a materialized view. In Skep its format decides.',
  ),
  text('hive.mapred.partitioner', `${HIVE}.ql.io.DefaultHivePartitioner`, 'Sends each row to its reducer.'),
  count('mapreduce.input.linerecordreader.line.maxlength', 2 ** 31 - 1, 'Longer lines of text are skipped.', [
    'mapred.linerecordreader.maxlength',
  ]),
  flag('hive.test.mode', false, 'Samples every table, and renames those that are written.'),
  text('hive.test.currenttimestamp', '', 'A fixed value for current_timestamp.'),
].map((definition) => ({ ...definition, isFixed: true }));
