import type { FunctionDefinition } from '../definition.ts';
import { families } from '../registry.ts';

const INTRODUCTION = `# Functions

Look up an operator or a built-in function. Each entry has a query to run, with its answer below it. In a worksheet,
**Insert UDF** searches the same entries, and this shows one:

\`\`\`sql
DESCRIBE FUNCTION EXTENDED datediff;
\`\`\`

Unless its entry says otherwise, a function gives NULL if an argument is NULL, and an aggregate skips such rows.
Positions in text count from 1. The examples are in UTC; see [time zones](hiveql.md#time-zones).`;

const PREFACES = new Map([
  [
    'Geospatial',
    `A geometry is a BINARY, with the same bytes as in Hive 4: a point, a line, a polygon, or several of one kind.
\`st_astext\` shows it. Measures are on a plane, unless an entry says otherwise.

A function gives NULL for input that makes no geometry, for a geometry of the wrong kind, and for geometries of
different spatial references. The relations, \`st_contains\` to \`st_overlaps\`, ignore spatial references.
Scripts that declare Esri's classes, as in \`CREATE TEMPORARY FUNCTION st_point AS 'com.esri.hadoop.hive.ST_Point'\`, run as written.`,
  ],
]);

const LIMITS = `## Limits

Hive 4's sketch functions (\`ds_\`), \`st_geohash\`, \`st_geomfromgeohash\` and the functions that serve Hive's internals
are left out. So are Esri's JSON SerDes and input formats.

Where Skep knowingly differs from Hive 3.1:

- Dates before 1582. Skep: Gregorian throughout. Hive: some functions and intervals use the Julian calendar.
- \`exp\`, \`ln\`, \`pow\` and their like. Skep: the browser's last bit. Hive: Java's last bit.
- \`avg\` of a DECIMAL. Skep: four more places, as in Hive 2. Hive: as many as sum divided by count has, when its optimiser is on.
- \`5 BETWEEN NULL AND 3\`. Skep: false, as in standard SQL. Hive: NULL.
- A computed DECIMAL from 10^20, or with over 18 places, in a cast. Skep: keeps its digits. Hive: NULL, or 18 places.
- \`ngrams\`, \`context_ngrams\`. Skep: exact counts. Hive: estimates.
- \`percentile_approx\` with over 1,000 bins. Skep: a bin for each distinct value. Hive: merges bins past the limit, by default 10,000.
- \`sentences\`. Skep: one set of rules. Hive: Java's rules for each language.
- \`substring_index\` from the end, with a delimiter of several characters. Skep: drops the delimiter. Hive: drops only its first character.
- \`%\` and \`_\` in the middle of a LIKE pattern. Skep: match a line break too. Hive: do not.
- \`reflect\`, \`reflect2\`. Skep: widens a number to fit the method, and gives NULL for any NULL. Hive: wants the exact type.
- A group inside a repeated group of a regular expression. Skep: empty unless it matched in the last round. Hive: keeps its last match.
- \`\\G\` in a regular expression. Skep: the start of the text. Hive: the end of the last match.

Where the geospatial functions knowingly differ from Hive 4:

- Points that nearly meet. Skep: exact coordinates. Hive: a small tolerance.
- A computed geometry, such as a union or a buffer. Skep: only x and y, and its lines may be cut or ordered differently. Hive: keeps z and m.
- A polygon that crosses itself, in a union, intersection, difference or buffer. Skep: an error. Hive: goes on.
- \`st_convexhull\` of points on one line. Skep: a point or a line. Hive: an empty or corrupt polygon.
- \`st_union\` with an empty geometry of a higher dimension. Skep: the other geometries. Hive: empty.
- An aggregate of different spatial references. Skep: NULL. Hive: skips rows that differ from the first.
- \`st_binenvelope\` of a point. Skep: the square of its \`st_bin\`. Hive: a square with the point at its corner.
- \`st_geodesiclengthwgs84\` of a polygon. Skep: the whole perimeter. Hive: without each ring's last edge.
- Well-known text with more text after it, or an x or y from 10^38. Skep: NULL. Hive: a geometry.

\`npm run test:geometry\` compares random geometries with Esri's library, on which Hive's functions run.
\`scripts/differential/expressions.ts\` compares random expressions with a real Hive; its rules name the other faults of
Hive that Skep does not copy. \`npx vitest run registry -u\` writes this page from the definitions in
\`src/engine/functions\`, and runs each example as a test.`;

function entry({ usage, aliases, description, example }: FunctionDefinition): string {
  const otherNames = aliases ? ` Also called ${aliases.map((alias) => `\`${alias}\``).join(' and ')}.` : '';
  const result = example.result.replace(/^/gm, '-- ');
  return `### \`${usage}\`\n\n${description.replace(/[*[\]]/g, '\\$&')}${otherNames}\n\n\`\`\`sql\n${example.query};\n${result}\n\`\`\``;
}

/** The text of `docs/functions.md`. */
export function functionManual(): string {
  const anchor = (heading: string): string => heading.toLowerCase().replaceAll(',', '').replaceAll(' ', '-');
  const contents = Array.from(families.keys(), (heading) => `- [${heading}](#${anchor(heading)})`).join('\n');
  const sections = [...families].flatMap(([heading, members]) =>
    [`## ${heading}`, PREFACES.get(heading) ?? [], members.map(entry)].flat(),
  );
  return `${[INTRODUCTION, contents, ...sections, LIMITS].join('\n\n')}\n`;
}
