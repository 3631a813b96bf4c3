import { findSetting, MEMORY_BUDGET, SETTING_DEFINITIONS, Settings } from '../../engine/catalog.ts';
import { nearestName } from '../../engine/errors.ts';
import { USER_NAME } from '../workbench/saved-settings.ts';

/*
 * SET takes whatever Hive takes, for one session. A saved setting holds in every tab and after every reload, so
 * SETTINGS takes only a value that works.
 */

export const WAREHOUSE = 'hive.metastore.warehouse.dir';

/** Gives what the setting takes, if this value is not that. */
type Rule = (value: string, key: string) => string | undefined;

const FORMATS = ['TextFile', 'SequenceFile', 'RCFile', 'ORC', 'Parquet', 'Avro', 'JsonFile'];
const LARGEST_INT = 2 ** 31 - 1;

function oneOf(...choices: readonly string[]): Rule {
  const isChosen = (value: string): boolean =>
    choices.some((choice) => choice.toLowerCase() === value.toLowerCase());
  return (value) => (isChosen(value) ? undefined : `one of ${choices.join(', ')}`);
}

function matching(pattern: RegExp, wanted: string): Rule {
  return (value) => (pattern.test(value) ? undefined : wanted);
}

function countUpTo(most: number): Rule {
  return (value) =>
    /^\d+$/.test(value) && Number(value) >= 1 && Number(value) <= most
      ? undefined
      : `a whole number from 1 to ${most.toLocaleString('en-US')}`;
}

function sizeBetween(least: number, most: number, wanted: string): Rule {
  return (value, key) => {
    const bytes = /^\d+\s*[kmgt]?b?$/i.test(value) ? new Settings().with(key, value).number(key) : NaN;
    return bytes >= least && bytes <= most ? undefined : wanted;
  };
}

const regularExpression: Rule = (value) => {
  try {
    RegExp(value);
    return undefined;
  } catch {
    return 'a regular expression';
  }
};

const RULES = new Map<string, Rule>([
  [USER_NAME, matching(/^\w[\w.@-]{0,63}$/, 'up to 64 letters, digits and . @ _ -')],
  [
    WAREHOUSE,
    matching(/^(hdfs:\/\/[^/]*|file:\/\/)?\/[^/]/i, 'a full path in HDFS, such as /apps/hive/warehouse'),
  ],
  [MEMORY_BUDGET, sizeBetween(16 * 2 ** 20, 64 * 2 ** 30, 'a size from 16m to 64g')],
  [
    'hive.exec.reducers.bytes.per.reducer',
    sizeBetween(1, Number.MAX_SAFE_INTEGER, 'a size above 0, such as 256m'),
  ],
  ['mapreduce.job.reduces', (value, key) => (value === '-1' ? undefined : countUpTo(10_000)(value, key))],
  [
    'hive.metastore.limit.partition.request',
    (value, key) => (value === '-1' ? undefined : countUpTo(LARGEST_INT)(value, key)),
  ],
  ['skep.workers', (value, key) => (value === '0' ? undefined : countUpTo(64)(value, key))],
  ['hive.exec.dynamic.partition.mode', oneOf('strict', 'nonstrict')],
  ['hive.exec.default.partition.name', matching(/^[\w-]+$/, 'a name of letters, digits, _ and -')],
  ['hive.metastore.partition.name.whitelist.pattern', regularExpression],
  ['hive.compat', oneOf('0.12', '0.13', 'latest')],
  ['hive.mapred.mode', oneOf('strict', 'nonstrict')],
  ['hive.autogen.columnalias.prefix.label', matching(/^\w+$/, 'letters, digits and _')],
  ['fs.defaultFS', matching(/^hdfs:\/\/[\w.-]+(:\d+)?\/?$/, 'an address such as hdfs://localhost:8020')],
  ['hive.default.fileformat', oneOf(...FORMATS)],
  ['hive.default.fileformat.managed', oneOf('none', ...FORMATS)],
  ['hive.materializedview.fileformat', oneOf(...FORMATS)],
  [
    'hive.table.parameters.default',
    matching(/^[^=,]+=[^,]*(,[^=,]+=[^,]*)*$/, 'key=value, with commas between'),
  ],
  [
    'mapreduce.output.fileoutputformat.compress.codec',
    matching(/(^|\.)(Gzip|Default|Deflate|Snappy)Codec$/, 'the class GzipCodec, DefaultCodec or SnappyCodec'),
  ],
  ['avro.output.codec', oneOf('deflate', 'snappy')],
  ['orc.compress', oneOf('ZLIB', 'SNAPPY', 'NONE')],
  ['parquet.compression', oneOf('UNCOMPRESSED', 'SNAPPY', 'GZIP')],
  [
    'hive.txn.manager',
    matching(
      /^org\.apache\.hadoop\.hive\.ql\.lockmgr\.(Db|Dummy)TxnManager$/,
      'the class DbTxnManager or DummyTxnManager, with its package',
    ),
  ],
]);

/** Why SETTINGS does not take this, if it does not. */
export function problemWith(key: string, value: string): string | undefined {
  if (/^(hiveconf|metaconf):/.test(key))
    return `Leave out ${key.slice(0, key.indexOf(':') + 1)} before the key.`;
  const type = findSetting(key)?.type;
  if (!type) {
    const meant = nearestName(
      key,
      SETTING_DEFINITIONS.map((definition) => definition.key),
      2,
    );
    return meant && `${key} is not a setting. Did you mean ${meant}?`;
  }
  const general =
    type === 'boolean' ? oneOf('true', 'false') : type === 'integer' ? countUpTo(LARGEST_INT) : undefined;
  const wanted = (RULES.get(key) ?? general)?.(value, key);
  return wanted && `${value} was not saved. This setting takes ${wanted}.`;
}
