/**
 * What people bring from other databases, and what Hive wants instead. A pattern is matched against the words around
 * the parser's stop, in capitals and one space apart, with `→` before the one that did not fit.
 */
const HABITS: readonly (readonly [RegExp, string])[] = [
  [/ TOP → \d/, 'Hive has no TOP. End the query with LIMIT and the number of rows.'],
  [/ FETCH (→ )?(FIRST|NEXT) /, 'Hive has no FETCH. End the query with LIMIT and the number of rows.'],
  [/ & → & /, 'Write AND instead of &&.'],
  [/→ : : /, 'Hive has no :: operator. Write CAST(value AS type).'],
  [/→ \. \d/, 'A number needs a digit before its point, as in 0.5.'],
  [/ AS → ['"‘“]/, 'Quotes make a string. A name with spaces goes in backticks.'],
  [/ ILIKE /, 'Hive has no ILIKE. Write lower(text) LIKE and the pattern in lower case.'],
  [
    /^ → (HADOOP FS|HDFS DFS) /,
    'That is a command for the Terminal view. Within Hive, write dfs -ls /; and so on.',
  ],
  [/^ → (QUIT|EXIT) /, "That ends Hive's shell. A worksheet needs no such line."],
  [/ \) FILTER → \( WHERE /, 'Hive has no FILTER. Write count(CASE WHEN condition THEN 1 END).'],
  [/ BY → ICEBERG /, 'Skep does not support Iceberg tables. Write STORED AS ORC or PARQUET.'],
  [/ OR REPLACE → TABLE /, 'Hive replaces only views. Run DROP TABLE IF EXISTS first.'],
  [
    / [(,] \w+ → \w+ (STRING|INT|BIGINT|FLOAT|DOUBLE|DECIMAL|DATE|TIMESTAMP|VARCHAR) /,
    "A column's name cannot have a space, except in backticks. Join the words with _.",
  ],
  [/ (SUBSTR|SUBSTRING) \( .*→ FROM /, 'Write substr(text, start, length).'],
  [/INT → \( /, 'Whole-number types take no size in Hive. Leave out the parentheses.'],
  [
    /→ (AUTO_INCREMENT|IDENTITY|SERIAL) /,
    'Hive does not number rows by itself. Use row_number() OVER () when you insert.',
  ],
  [/ DROP → COLUMN /, 'Hive has no DROP COLUMN. Write REPLACE COLUMNS (...) with the columns that stay.'],
  [/ ADD → COLUMN /, 'Write ADD COLUMNS (name type).'],
  [/→ MODIFY | RENAME → COLUMN |→ ALTER COLUMN /, 'Write CHANGE old_name new_name type.'],
  [/ TABLE (IF NOT EXISTS )?\w+ → - /, "A table's name has only letters, digits and underscores."],
  [
    / TIMESTAMP (→ )?WITH(OUT)? (→ )?TIME /,
    'Hive has TIMESTAMP, with no zone, and TIMESTAMP WITH LOCAL TIME ZONE.',
  ],
  [
    / SET → SKEWED /,
    'Skep does not support SET SKEWED LOCATION. Skewed values stay in the same files as the rest.',
  ],
  [/ABLE → (NO_DROP|OFFLINE) /, 'Hive 2 removed NO_DROP and OFFLINE, and Skep does not support them.'],
  [
    / = → CURRENT_(DATE|TIMESTAMP) /,
    'PARTITION takes constants only. Leave out the value there, and select it as the last column.',
  ],
  [
    / → FOR (METADATA|REPLICATION) /,
    'Skep does not support FOR REPLICATION, which copies between clusters. Leave it out.',
  ],
  [/ WITH RECURSIVE → /, 'Hive has no recursive queries.'],
  [/ PIVOT → \( /, 'Hive has no PIVOT. Write sum(CASE WHEN ... THEN ... END) for each new column.'],
  [/^ → RENAME /, 'Write ALTER TABLE old_name RENAME TO new_name.'],
  [/^ → \/ \/ /, 'A comment starts with --.'],
];

/** `words` are those of the statement, and `at` is the one that did not fit. */
export function foreignHabit(words: readonly string[], at: number): string | undefined {
  const around =
    ` ${[...words.slice(Math.max(0, at - 5), at), '→', ...words.slice(at, at + 2)].join(' ')} `.toUpperCase();
  return HABITS.find(([pattern]) => pattern.test(around))?.[1];
}
