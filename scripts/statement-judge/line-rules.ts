import type { LineRule } from './difference.ts';

const DETAILS = /^(DESC|SHOW TBLPROPERTIES|SHOW CREATE)/;

const withoutProperty = (keys: string) => (line: string) =>
  new RegExp(`^'?(${keys})\\b`).test(line) ? '' : line;

/** Why lines of a listing may differ between Hive 2.3 and Skep. */
export const LINE_RULES: Record<string, LineRule> = {
  'Hive 3 adds bucketing_version and the kind of owner': {
    on: DETAILS,
    rewrite: (line) => (line.startsWith('OwnerType:') ? '' : withoutProperty('bucketing_version')(line)),
  },
  'the Hive 2.3 here gathers no statistics': {
    on: DETAILS,
    rewrite: withoutProperty(
      'numFiles|numRows|rawDataSize|totalSize|numPartitions|COLUMN_STATS_ACCURATE|"BASIC_STATS',
    ),
  },
  'Skep keeps the time of the last change, of a temporary table too, and no other': {
    on: /^(DESC|SHOW)/,
    rewrite: withoutProperty('transient_lastDdlTime|last_modified_by|last_modified_time|lastAccessTime'),
  },
  'ALTER records the older names of two output formats': {
    on: /^(DESC|SHOW)/,
    rewrite: (line) =>
      line.replace(/(mapred\.|hive\.ql\.io\.(Hive)?)(?=(IgnoreKeyText|SequenceFile)OutputFormat)/, ''),
  },
  "a view has no files, so Skep gives it text's formats whatever the default": {
    on: /^DESC\w* \w+ v\d+$/,
    rewrite: (line) => (/^(in|out)putFormat:/i.test(line) ? '' : line),
  },
  'Hive records a missing comment as empty once an Avro table is altered': {
    on: /^DESC EXTENDED/,
    rewrite: (line) => line.replace(/^comment:(null)?\)/, ''),
  },
  'Hive 2 misspells collection.delim': {
    on: DETAILS,
    rewrite: (line) => line.replace('colelction', 'collection'),
  },
  'Hive 2 lists the temporary tables that it makes for VALUES': {
    on: /^SHOW TABLES/,
    rewrite: (line) => (line.startsWith('values__tmp__table__') ? '' : line),
  },
  "Hive 3 has other labels for a view's query": {
    on: /^DESCRIBE FORMATTED v/,
    rewrite: (line) =>
      /^View (Expanded|Rewrite)/.test(line) ? '' : line.replace('View Original Text', 'Original Query'),
  },
  "Hive's lexer drops the backticks of a view's query": {
    on: /^DESC\w* \w+ v\d+$/,
    rewrite: (line) => line.replaceAll('`', ''),
  },
  "Skep's types keep the capitals that a struct's fields print with": {
    on: /^SELECT/,
    rewrite: (line) => (line.startsWith('columns: ') ? line.toLowerCase() : line),
  },
};
