import type { Storage } from '../metastore/model.ts';

/** The three Java classes by which Hive records how a table is stored. */
export type StorageClasses = Pick<Storage, 'inputFormat' | 'outputFormat' | 'serde'>;

const IO = 'org.apache.hadoop.hive.ql.io';
const SERDE = 'org.apache.hadoop.hive.serde2';

export const LAZY_SIMPLE_SERDE = `${SERDE}.lazy.LazySimpleSerDe`;
export const OPEN_CSV_SERDE = `${SERDE}.OpenCSVSerde`;

export const TEXTFILE: StorageClasses = {
  inputFormat: 'org.apache.hadoop.mapred.TextInputFormat',
  outputFormat: `${IO}.HiveIgnoreKeyTextOutputFormat`,
  serde: LAZY_SIMPLE_SERDE,
};

export const JSONFILE: StorageClasses = { ...TEXTFILE, serde: `${SERDE}.JsonSerDe` };

export const SEQUENCEFILE: StorageClasses = {
  inputFormat: 'org.apache.hadoop.mapred.SequenceFileInputFormat',
  outputFormat: `${IO}.HiveSequenceFileOutputFormat`,
  serde: LAZY_SIMPLE_SERDE,
};

export const RCFILE: StorageClasses = {
  inputFormat: `${IO}.RCFileInputFormat`,
  outputFormat: `${IO}.RCFileOutputFormat`,
  serde: `${SERDE}.columnar.LazyBinaryColumnarSerDe`,
};

export const ORC: StorageClasses = {
  inputFormat: `${IO}.orc.OrcInputFormat`,
  outputFormat: `${IO}.orc.OrcOutputFormat`,
  serde: `${IO}.orc.OrcSerde`,
};

export const PARQUET: StorageClasses = {
  inputFormat: `${IO}.parquet.MapredParquetInputFormat`,
  outputFormat: `${IO}.parquet.MapredParquetOutputFormat`,
  serde: `${IO}.parquet.serde.ParquetHiveSerDe`,
};

export const AVRO: StorageClasses = {
  inputFormat: `${IO}.avro.AvroContainerInputFormat`,
  outputFormat: `${IO}.avro.AvroContainerOutputFormat`,
  serde: `${SERDE}.avro.AvroSerDe`,
};

/** What STORED AS accepts, in upper case. */
export const STORAGE_FORMATS: ReadonlyMap<string, StorageClasses> = new Map([
  ['TEXTFILE', TEXTFILE],
  ['JSONFILE', JSONFILE],
  ['SEQUENCEFILE', SEQUENCEFILE],
  ['RCFILE', RCFILE],
  ['ORC', ORC],
  ['ORCFILE', ORC],
  ['PARQUET', PARQUET],
  ['PARQUETFILE', PARQUET],
  ['AVRO', AVRO],
  ['AVROFILE', AVRO],
]);
