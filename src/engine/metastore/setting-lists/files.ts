import { choice, flag, text } from './definition.ts';

const SERDES = 'org.apache.hadoop.hive.serde2';

export const FILES = [
  text('user.name', 'maria_dev', 'Who owns new files and tables, and whose home folder paths start in.'),
  flag('dfs.permissions.enabled', false, 'Whether HDFS enforces permissions, for every user but hdfs.', [
    'dfs.permissions',
  ]),
  text('hive.metastore.warehouse.dir', '/user/hive/warehouse', 'Where new databases get their folders.'),
  text('fs.defaultFS', 'hdfs://localhost:8020', "This HDFS's address.", ['fs.default.name']),
  text('hive.default.fileformat', 'TextFile', 'The format of a table made without STORED AS.'),
  text('hive.default.fileformat.managed', 'none', 'The same for managed tables alone, unless it is none.'),
  text(
    'hive.default.serde',
    `${SERDES}.lazy.LazySimpleSerDe`,
    'The SerDe of a text or SequenceFile table that names none.',
  ),
  text(
    'hive.default.rcfile.serde',
    `${SERDES}.columnar.LazyBinaryColumnarSerDe`,
    'The SerDe of an RCFile table that names none.',
  ),
  flag('hive.external.table.purge.default', false, "Whether DROP removes a new external table's files."),
  text(
    'hive.materializedview.fileformat',
    'ORC',
    'The format of a materialized view made without STORED AS.',
  ),
  text(
    'hive.table.parameters.default',
    '',
    'Properties that each new table gets, as key=value with commas between.',
  ),
  text(
    'hive.ddl.createtablelike.properties.whitelist',
    '',
    'The properties that CREATE TABLE ... LIKE copies, with commas between.',
  ),
  flag('hive.exec.compress.output', false, 'Whether the files that a query writes are compressed.'),
  text(
    'mapreduce.output.fileoutputformat.compress.codec',
    'org.apache.hadoop.io.compress.DefaultCodec',
    'The codec for compressed output.',
    ['mapred.output.compression.codec'],
  ),
  flag(
    'mapreduce.input.fileinputformat.input.dir.recursive',
    false,
    "Whether a table's subfolders are read too.",
    ['mapred.input.dir.recursive'],
  ),
  flag(
    'hive.mapred.supports.subdirectories',
    true,
    'Hive 1 needed it beside the setting above. Alone, it reads no subfolder.',
  ),
  flag(
    'mapreduce.input.fileinputformat.input.dir.nonrecursive.ignore.subdirs',
    false,
    'Whether a subfolder that is not read is passed over, and is no error.',
  ),
  text('textinputformat.record.delimiter', '', 'What ends a row of a text file, in place of a line break.'),
  text(
    'hive.output.file.extension',
    '',
    'What the names of the text files that a query writes end in, such as .csv.',
  ),
  choice(
    'mapreduce.output.fileoutputformat.compress.type',
    ['record', 'block', 'none'],
    'What a SequenceFile compresses at a time.',
    ['mapred.output.compression.type', 'io.seqfile.compression.type'],
  ),
  text('avro.output.codec', 'deflate', 'The codec for compressed Avro output: deflate or snappy.'),
  text('orc.compress', 'ZLIB', 'The codec of ORC tables that name none: ZLIB, SNAPPY or NONE.', [
    'hive.exec.orc.default.compress',
  ]),
  text(
    'parquet.compression',
    'UNCOMPRESSED',
    'The codec of Parquet tables that name none: UNCOMPRESSED, SNAPPY or GZIP.',
  ),
  flag(
    'orc.force.positional.evolution',
    false,
    "Whether an ORC file's columns are found by position, not by name.",
  ),
  flag(
    'parquet.column.index.access',
    false,
    "Whether a Parquet file's columns are found by position, not by name.",
  ),
  flag('hive.lazysimple.extended_boolean_literal', false, 'Whether T, F, 1 and 0 in text are booleans.'),
];
