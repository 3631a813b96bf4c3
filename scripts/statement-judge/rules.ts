import type { Difference, Rule } from './difference.ts';
import { TYPE_CHANGE_RULES } from './type-change-rules.ts';

/** Both engines' errors fit their patterns; `/^$/` stands for a statement that ran. */
const errors = (theirs: RegExp, ours: RegExp, statement = /^/): Rule => ({
  fits: ({ aspect, hive, skep, sql }) =>
    aspect === 'error' && theirs.test(hive) && ours.test(skep) && statement.test(sql),
});
const RAN = /^$/;

const files = (fits: (difference: Difference) => boolean, endsScript = false): Rule => ({
  fits: (difference) => difference.aspect === 'file' && fits(difference),
  endsScript,
});

const sortedLines = (content: string) => content.slice(1, -1).split('\\n').sort().join('\n');

/** Whether an INSERT has selected the sample TIMESTAMP, and no table has a column of that type to take it. */
function insertsTimestampAsSmallInteger(history: string): boolean {
  return (
    /^INSERT .*SELECT.* ts\b/m.test(history) && /tinyint|smallint/.test(history) && !/timestamp/.test(history)
  );
}

/** The evidence is Hive 3.1's source where a class is named, and otherwise its recorded answers. */
const CHANGED_IN_HIVE_3: Record<string, Rule> = {
  'Hive 3 numbers the strict check of partition filters 10056 (ErrorMsg)': errors(
    /without a partition filter/,
    /10056/,
  ),
  'Hive 3 refuses CASCADE without partitions with 10410, where Hive 2 crashes (ErrorMsg)': errors(
    /NullPointer.*"vals"/,
    /10410/,
  ),
  'Hive 3 checks the format of every loaded file before it runs (LoadSemanticAnalyzer)': errors(
    /MoveTask. Wrong file format/,
    /does not match the file format/,
  ),
  'Hive 3 takes an INSERT without PARTITION for a dynamic one': {
    fits: (difference) =>
      errors(/Need to specify partition columns/, /^$|10096|10044|is disabled/, /^(INSERT|FROM)/).fits(
        difference,
      ) || errors(/10004/, /10096/, /^INSERT (?!.*PARTITION)/).fits(difference),
  },
  'Hive 3 drops columns of a partitioned Parquet table only with CASCADE (DDLTask)': errors(
    RAN,
    /cannot drop columns/,
    /REPLACE COLUMNS.*\)$/,
  ),
  'Hive 3 sorts the names in SHOW COLUMNS': {
    fits: ({ aspect, sql, hive, skep }) =>
      aspect === 'answer' && sql.startsWith('SHOW COLUMNS') && hive.split('\n').sort().join('\n') === skep,
  },
  "Hive 3 prints a column's statistics down the page (TextMetaDataFormatter)": {
    fits: ({ aspect, sql, hive, skep }) => {
      if (aspect !== 'answer' || !sql.startsWith('DESCRIBE FORMATTED') || !hive.startsWith('# col_name'))
        return false;
      const described = hive
        .split('\n')
        .slice(1)
        .map((line) => line.split('\t').slice(0, 2));
      const across = [0, 1].map((at) => described.map((cells) => cells[at]).join('\t'));
      return skep.startsWith(`col_name\t${across[0]}\ndata_type\t${across[1]}\n`);
    },
  },
  'Hive 2 does not escape the delimiters in DESCRIBE EXTENDED, which break its record apart (TextMetaDataFormatter)':
    {
      fits: ({ aspect, sql, hive, skep }) =>
        aspect === 'answer' &&
        sql.startsWith('DESC EXTENDED') &&
        /delim=$/m.test(hive) &&
        /delim=\\n/.test(skep),
    },
  'Hive 2 passes VALUES through a text table, so they lose their types': {
    fits: ({ aspect, sql, hive, skep }) =>
      / VALUES /.test(sql) &&
      (aspect === 'error'
        ? hive === '' && /Cannot convert column/.test(skep)
        : /FALSE/.test(skep) && !/FALSE/.test(hive)),
    endsScript: true,
  },
  "Hive 2's table for VALUES takes hive.default.serde, and then cannot be read": {
    fits: ({ aspect, history }) =>
      aspect !== 'error' && /^SET hive.default.serde[^]*^INSERT .* VALUES /m.test(history),
    endsScript: true,
  },
  'Hive 3 casts a TIMESTAMP that a small integer cannot hold to NULL, and Hive 2 wraps it (UDFToByte)': {
    fits: ({ aspect, skep, history }) =>
      aspect !== 'error' && /NULL|\\N|oops/.test(skep) && insertsTimestampAsSmallInteger(history),
    endsScript: true,
  },
};

/** A crash or a misreading, which Skep does not copy. */
const FAULTS_OF_HIVE: Record<string, Rule> = {
  'a fault of Hive: DROP PARTITION of an unknown column crashes': errors(
    /NullPointer.*"key"/,
    /partition/,
    / DROP .*PARTITION/,
  ),
  "a fault of Hive: INSERT into a view crashes as it looks for the view's folder": errors(
    /if null is encrypted/,
    /10090/,
  ),
  'a fault of Hive 2: ALTER fails on the types of an OpenCSVSerde table': errors(
    /<derived from deserializer>/,
    /^/,
    /^ALTER/,
  ),
  'a fault of Hive: DESCRIBE takes a wrong PARTITION clause for a column, or passes over it': errors(
    /^$|cannot find field|Invalid Field/,
    /ValidationFailure/,
    /^DESC.* PARTITION/,
  ),
  'a fault of Hive: DROP and DESCRIBE take a partition value that does not fit its type for NULL, and fail on that':
    errors(/unknown partitions for .* = null|cannot find field null/, /10248/),
  'a fault of Hive: RENAME looks for a partition by its spelling, so 07 is not 7': errors(
    /source partition \[.*=07/,
    /^$|already exists/,
  ),
  "a fault of Hive: an INSERT's column list is filled up by the partition's old columns": errors(
    /10044.*but query has/,
    RAN,
    /PARTITION \(.*\) \(c/,
  ),
  'a fault of Hive: the metastore does not check the ALTER of a temporary table': {
    fits: (difference) =>
      errors(RAN, /Unable to alter table/).fits(difference) && /^CREATE TEMPORARY/m.test(difference.history),
  },
  'a fault of Hive: LOAD of a folder or a pattern takes hidden files too': files(
    ({ sql, path }) => sql.startsWith('LOAD') && path.endsWith('/_hidden'),
  ),
  'a fault of Hive: INSERT INTO in one branch makes an OVERWRITE of the same table keep its old rows': files(
    ({ sql, path, skep }) =>
      /INSERT OVERWRITE TABLE (\S+) .*INSERT INTO TABLE \1 /i.test(sql) &&
      /_copy_\d+$/.test(path) &&
      skep === '',
    true,
  ),
  'a fault of the Hive here: a copy between partitions of a bucketed table writes empty files': files(
    ({ sql, hive, history }) =>
      /^INSERT .*PARTITION .*SELECT .* FROM t\d+/i.test(sql) && /CLUSTERED BY/.test(history) && hive === '""',
    true,
  ),
  'a fault of Hive: INSERT ... IF NOT EXISTS takes the name of a database for that of the table': errors(
    /Table not found script/,
    /^/,
    /^INSERT OVERWRITE TABLE script.*IF NOT EXISTS/,
  ),
  'a fault of Hive 2: INSERT into a new partition fails on a file that is already in its folder': errors(
    /MoveTask.*rename for src path/,
    RAN,
  ),
  'a fault of Hive 2: the buckets keep the old name of a renamed column': {
    fits: ({ aspect, hive, skep, history }) =>
      aspect === 'answer' &&
      /^ALTER .*CHANGE COLUMN/m.test(history) &&
      [hive, skep].every((text) =>
        text
          .split('\n')
          .every((line) =>
            /^(Bucket Columns:|Sort Columns:|bucketCols:|sortCols:|c\d+( DESC)?\)$)/.test(line),
          ),
      ),
  },
  'a fault of Hive 2: an ORC file without rows has no bytes at all': files(
    ({ hive, skep }) => hive === '""' && skep === 'ORC',
  ),
};

/** Each is in the manual's differences from Hive. */
const CHOICES_OF_SKEP: Record<string, Rule> = {
  'in Skep a statement that fails leaves no folder': files(
    ({ isRefused, hive, skep }) => isRefused && hive === 'folder' && skep === '',
  ),
  'Skep removes the parent folder that a moved partition leaves empty': files(
    ({ sql, hive, skep }) => /RENAME TO PARTITION|EXCHANGE/.test(sql) && hive === 'folder' && skep === '',
  ),
  'in Skep a dynamic INSERT without rows leaves no folder': files(
    ({ sql, hive, skep }) =>
      /^INSERT.*PARTITION \(\w+=[^)]*, \w+\)/.test(sql) && hive === 'folder' && skep === '',
  ),
  "Skep spells out a view's query when it is asked, by the tables as they are then": {
    fits: ({ aspect, hive, skep, history }) =>
      aspect === 'answer' &&
      [hive, skep].every((text) => /^(viewExpandedText:|CREATE VIEW).*$/.test(text)) &&
      /VIEW[^]*^ALTER TABLE/m.test(history),
  },
  "Skep reads a partition's value as CAST does, so 3.5 in a column of whole numbers is 3, not NULL": {
    fits: ({ aspect, hive, skep, history }) =>
      aspect === 'answer' &&
      /PARTITION COLUMN \(\w+ (big)?int\)[^]*^INSERT /m.test(history) &&
      hive === skep.replace(/\t-?\d+$/gm, '\tNULL'),
  },
  'Skep numbers every missing table 10001': errors(/Table not found/, /10001/),
  'Skep names the column that an INSERT cannot fill, where Hive names the cast': errors(
    /NoMatchingMethodException.*UDFTo|CAST as \w+ only allows/,
    /10044.*Cannot convert column/,
  ),
  "Skep lets REPLACE COLUMNS change any RCFile table, as Hive's tests do": {
    fits: (difference) =>
      errors(/Replace columns is not supported/, /^$|types incompatible/).fits(difference) &&
      /RCFILE/i.test(difference.history),
  },
  'Skep has no privileges, which Hive lists for a temporary table': {
    fits: ({ aspect, hive, skep }) =>
      aspect === 'answer' && /PrivilegeGrantInfo/.test(hive) && skep === 'rewriteEnabled:false)',
  },
  "Skep keeps the user's comment on a column of OpenCSVSerde": {
    fits: ({ aspect, hive, skep }) =>
      aspect === 'answer' &&
      skep !== hive &&
      skep.replaceAll(/a note|renamed/g, 'from deserializer') === hive,
  },
};

const NOT_DEFINED: Record<string, Rule> = {
  'the order of rows from several files, or within a bucket, is not defined': files(
    ({ sql, hive, skep, history }) =>
      sortedLines(hive) === sortedLines(skep) &&
      (/CLUSTERED BY/.test(history) || !/source.samples|VALUES/.test(sql)),
  ),
  "the sizes of binary and compressed files are their writers' own": {
    fits: ({ aspect, hive, skep, history }) =>
      aspect === 'answer' &&
      /ORC|PARQUET|AVRO|SEQUENCEFILE|RCFILE|compress/i.test(history) &&
      [hive, skep].every((lines) => /^(\w+FileSize:\d+\n?)+$/.test(lines)),
  },
  'the Hive here does not pass on why a task failed': errors(
    /return code 2 from .*MapRedTask$/,
    /return code 2: \[Error 20004\]/,
  ),
};

/** Why Hive 2.3 may differ from Skep, which gives the answers of Hive 3.1. */
export const RULES: Record<string, Rule> = {
  ...CHANGED_IN_HIVE_3,
  ...FAULTS_OF_HIVE,
  ...CHOICES_OF_SKEP,
  ...NOT_DEFINED,
  ...TYPE_CHANGE_RULES,
};
