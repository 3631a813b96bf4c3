import type { Sketch } from './sketch.ts';

const SERDES = 'org.apache.hadoop.hive.serde2';

/** What scripts SET: the default first, then the other values. */
export const SETTINGS: Readonly<Record<string, readonly string[]>> = {
  'hive.exec.dynamic.partition.mode': ['strict', 'nonstrict'],
  'hive.metastore.disallow.incompatible.col.type.changes': ['true', 'false'],
  'hive.default.fileformat': ['TextFile', 'ORC', 'SequenceFile'],
  'hive.default.fileformat.managed': ['none', 'ORC', 'RCfile'],
  'hive.default.serde': [`${SERDES}.lazy.LazySimpleSerDe`, `${SERDES}.OpenCSVSerde`],
  'hive.default.rcfile.serde': [
    `${SERDES}.columnar.LazyBinaryColumnarSerDe`,
    `${SERDES}.columnar.ColumnarSerDe`,
  ],
  'hive.mapred.mode': ['nonstrict', 'strict'],
  'hive.exec.dynamic.partition': ['true', 'false'],
  'hive.exec.max.dynamic.partitions.pernode': ['100', '2'],
  'hive.exec.default.partition.name': ['__HIVE_DEFAULT_PARTITION__', 'unknown'],
  'hive.exec.drop.ignorenonexistent': ['true', 'false'],
  'hive.exec.compress.output': ['false', 'true'],
  'hive.exec.schema.evolution': ['true', 'false'],
  'hive.insert.into.external.tables': ['true', 'false'],
  'hive.resultset.use.unique.column.names': ['true', 'false'],
  'hive.display.partition.cols.separately': ['true', 'false'],
};

export function set(sketch: Sketch): void {
  const [key, [, ...values]] = sketch.random.pick(Object.entries(SETTINGS));
  sketch.say(`SET ${key}=${sketch.random.pick(values)}`);
}
