import type { Difference, Rule } from './difference.ts';

/** Whether the script has made a table of such a format, and Hive has then let it give a column one of these types. */
function isRetyped({ history }: Difference, format: string, type = '\\w+'): boolean {
  const change = `^ALTER .*(CHANGE (\\w+) \\2 (${type})|REPLACE COLUMNS|CHANGE COLUMN .* (FIRST|AFTER))`;
  return new RegExp(format, 'i').test(history) && new RegExp(change, 'm').test(history);
}

/** The cells that differ, as pairs of Hive's and Skep's, where the rows have only one column or line up. */
function differingCells({ hive, skep }: Difference): string[][] {
  const [theirs, ours] = [hive, skep].map((text) => text.split(/[\n\t]/));
  return theirs.map((cell, at) => [cell, ours[at]]).filter(([a, b]) => a !== b);
}

function reads(format: string, type: string, fits: (difference: Difference) => boolean = () => true): Rule {
  return {
    fits: (difference) =>
      difference.aspect !== 'error' &&
      /SELECT/.test(difference.sql) &&
      isRetyped(difference, format, type) &&
      fits(difference),
    endsScript: false,
  };
}

const everyCell = (fits: (hive: string, skep: string) => boolean) => (difference: Difference) =>
  differingCells(difference).every(([hive, skep]) => fits(hive, skep));

const CRASH =
  /ClassCastException|Cannot inspect|unsupported conversion|Cannot convert to|ORC does not support type|Failed to obtain maxLength|MapRedTask$/;

/** Why a column whose type was changed may read differently. */
export const TYPE_CHANGE_RULES: Record<string, Rule> = {
  'a fault of Hive: after a change of type it crashes on a value that Skep converts, or reads as NULL': {
    fits: (difference) =>
      difference.aspect === 'error' &&
      CRASH.test(difference.hive) &&
      difference.skep === '' &&
      isRetyped(difference, ''),
  },
  "a fault of Hive: binary RCFile and Avro take the old type's bytes for the new type": reads(
    'RCFILE|AVRO',
    '\\w+',
  ),
  'Hive 3 reads the text of a TIMESTAMP as a DATE, and that of a DATE as a TIMESTAMP': reads(
    '',
    'date|timestamp',
    everyCell((hive, skep) => hive === 'NULL' && /^\d{4}-\d\d-\d\d( 00:00:00)?$/.test(skep)),
  ),
  "Hive 3.1's ORC takes a FLOAT through its digits, and its vectorised Parquet an INT not through a FLOAT (ORC-531)":
    reads(
      'ORC|PARQUET',
      'double|string|varchar|char',
      everyCell(
        (hive, skep) => Math.fround(Number(hive)) === Math.fround(Number(skep)) || /^0\.10+(14)?$/.test(hive),
      ),
    ),
  "Hive 3.1's ORC counts a whole number as milliseconds, and the ORC 2 here as seconds": reads(
    'ORC',
    'timestamp',
    ({ skep }) => /^19(69|70)-/m.test(skep),
  ),
  'Hive 3 gives NULL for a Parquet number that the column cannot hold': reads(
    'PARQUET',
    'tinyint|smallint',
    ({ skep }) => /NULL/.test(skep),
  ),
  'a fault of Hive 2: a timestamp after the year 9999 is misprinted': reads(
    '',
    'timestamp',
    everyCell((hive) => /^\d{5,}-/.test(hive)),
  ),
};
