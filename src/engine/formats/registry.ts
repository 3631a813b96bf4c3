import { type HiveError, semanticError } from '../types/error.ts';
import type { Format } from './format.ts';
import type { LineCodec, RowCodec } from './row-codec.ts';
import {
  AVRO,
  JSONFILE,
  LAZY_SIMPLE_SERDE,
  OPEN_CSV_SERDE,
  ORC,
  PARQUET,
  RCFILE,
  SEQUENCEFILE,
  type StorageClasses,
  TEXTFILE,
} from './storage-formats.ts';

/** Each SerDe under the class names that labs use for it. */
const SERDE_CLASSES = {
  delimited: [LAZY_SIMPLE_SERDE, 'org.apache.hadoop.hive.serde2.MetadataTypedColumnsetSerDe'],
  'multi-delimited': [
    'org.apache.hadoop.hive.serde2.MultiDelimitSerDe',
    'org.apache.hadoop.hive.contrib.serde2.MultiDelimitSerDe',
  ],
  csv: [OPEN_CSV_SERDE, 'com.bizo.hive.serde.csv.CSVSerde'],
  json: [
    JSONFILE.serde,
    'org.apache.hive.hcatalog.data.JsonSerDe',
    'org.apache.hcatalog.data.JsonSerDe',
    'org.apache.hadoop.hive.contrib.serde2.JsonSerde',
    'com.cloudera.hive.serde.JSONSerDe',
  ],
  'openx-json': ['org.openx.data.jsonserde.JsonSerDe'],
  regex: ['org.apache.hadoop.hive.serde2.RegexSerDe'],
  'contrib-regex': ['org.apache.hadoop.hive.contrib.serde2.RegexSerDe'],
  'lazy-binary': ['org.apache.hadoop.hive.serde2.lazybinary.LazyBinarySerDe'],
  columnar: ['org.apache.hadoop.hive.serde2.columnar.ColumnarSerDe'],
  'binary-columnar': [RCFILE.serde],
  orc: [ORC.serde],
  parquet: [PARQUET.serde, 'parquet.hive.serde.ParquetHiveSerDe'],
  avro: [AVRO.serde],
};

/** Each kind of file under the names of its input and output formats. */
const FILE_CLASSES = {
  text: [
    TEXTFILE.inputFormat,
    TEXTFILE.outputFormat,
    'org.apache.hadoop.mapred.TextOutputFormat',
    'org.apache.hadoop.hive.ql.io.IgnoreKeyTextOutputFormat',
  ],
  'sequence-file': [
    SEQUENCEFILE.inputFormat,
    SEQUENCEFILE.outputFormat,
    'org.apache.hadoop.mapred.SequenceFileOutputFormat',
  ],
  rcfile: [RCFILE.inputFormat, RCFILE.outputFormat],
  orc: [ORC.inputFormat, ORC.outputFormat],
  parquet: [
    PARQUET.inputFormat,
    PARQUET.outputFormat,
    'parquet.hive.DeprecatedParquetInputFormat',
    'parquet.hive.DeprecatedParquetOutputFormat',
  ],
  avro: [AVRO.inputFormat, AVRO.outputFormat],
};

export type SerdeKind = keyof typeof SERDE_CLASSES;
export type FileKind = keyof typeof FILE_CLASSES;

const LINE_CODECS: Partial<Record<SerdeKind, () => Promise<LineCodec>>> = {
  delimited: async () => (await import('./delimited/delimited-codec.ts')).delimitedCodec,
  'multi-delimited': async () => (await import('./delimited/delimited-codec.ts')).multiDelimitedCodec,
  csv: async () => (await import('./csv/csv-codec.ts')).csvCodec,
  json: async () => (await import('./json/json-codec.ts')).jsonCodec,
  'openx-json': async () => (await import('./json/json-codec.ts')).openxJsonCodec,
  regex: async () => (await import('./regex/regex-codec.ts')).regexCodec,
  'contrib-regex': async () => (await import('./regex/regex-codec.ts')).contribRegexCodec,
};

const ROW_CODECS: Partial<Record<SerdeKind, () => Promise<RowCodec>>> = {
  ...LINE_CODECS,
  'lazy-binary': async () => (await import('./lazy-binary/codecs.ts')).lazyBinaryCodec,
};

/** Gives nothing if that kind of file cannot hold what the SerDe makes. */
type FormatLoader = (serde: SerdeKind) => Promise<Format | undefined>;

const FORMATS: Record<FileKind, FormatLoader> = {
  async text(serde) {
    const [codec, { textFormat }] = await Promise.all([
      LINE_CODECS[serde]?.(),
      import('./text/text-format.ts'),
    ]);
    return codec && textFormat(codec);
  },
  orc: async (serde) => (serde === 'orc' ? (await import('./orc/format.ts')).orcFormat : undefined),
  parquet: async (serde) =>
    serde === 'parquet' ? (await import('./parquet/format.ts')).parquetFormat : undefined,
  avro: async (serde) => (serde === 'avro' ? (await import('./avro/format.ts')).avroFormat : undefined),
  rcfile: async (serde) => (await import('./rcfile/format.ts')).rcFileFormat(serde),
  'sequence-file': async (serde) => {
    const [codec, { sequenceFileFormat }] = await Promise.all([
      loadRowCodec(serde),
      import('./sequence-file/format.ts'),
    ]);
    return codec && sequenceFileFormat(codec, serde === 'lazy-binary' ? 'bytes' : 'text');
  },
};

/** A table of many small files asks once for each. */
const loadedFormats = new Map<string, Format>();

function kindOf<Kind extends string>(classes: Record<Kind, string[]>, name: string): Kind | undefined {
  return (Object.keys(classes) as Kind[]).find((kind) => classes[kind].includes(name));
}

function unknownClass(headline: string, name: string, known: Record<string, string[]>): HiveError {
  const simpleName = (className: string): string => className.split('.').at(-1)!.toLowerCase();
  const meant = Object.values(known)
    .flat()
    .find((candidate) => simpleName(candidate) === simpleName(name.trim()));
  const hint = meant ? ` Did you mean '${meant}'?` : '';
  return semanticError(headline, {
    explanation: `Skep cannot run Java classes, and has nothing built in under the name '${name}'.${hint}`,
  });
}

/** Refuses a class that Skep does not have. */
export function serdeKindOf(className: string): SerdeKind {
  const kind = kindOf(SERDE_CLASSES, className);
  if (!kind) throw unknownClass(`Cannot validate serde: ${className}`, className, SERDE_CLASSES);
  return kind;
}

/** The kind of file that an input or output format stands for. Refuses a class that Skep does not have. */
export function fileKindOf(className: string): FileKind {
  const kind = kindOf(FILE_CLASSES, className);
  if (!kind) throw unknownClass(`Cannot find class '${className}'`, className, FILE_CLASSES);
  return kind;
}

/** Nothing for a SerDe that does not keep a row in one record. */
async function loadRowCodec(serde: SerdeKind): Promise<RowCodec | undefined> {
  return ROW_CODECS[serde]?.();
}

/** The code that reads and writes a table's files, fetched when it is first needed. */
export async function loadFormat(storage: Pick<StorageClasses, 'serde' | 'inputFormat'>): Promise<Format> {
  const [file, serde] = [fileKindOf(storage.inputFormat), serdeKindOf(storage.serde)];
  const format = loadedFormats.get(`${file} ${serde}`) ?? (await FORMATS[file](serde));
  if (format) {
    loadedFormats.set(`${file} ${serde}`, format);
    return format;
  }
  throw semanticError(`The SerDe ${storage.serde} cannot read the records of ${storage.inputFormat}`, {
    explanation: 'ROW FORMAT and STORED AS name different formats. STORED AS alone chooses the right SerDe.',
  });
}
