import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tokenize } from '../../engine/language.ts';
import { applied } from '../testing/assistant.ts';
import { formatScript, reflow, shapeOf } from './format.ts';

const formatted = (script, span?) => applied(script, formatScript(script, span));

const REPORT = `-- Who spends most
WITH big AS (
  SELECT id, sum(total) spent
  FROM orders
  WHERE total BETWEEN 1 AND 5
  GROUP BY id
)
SELECT /*+ mapjoin(c) */
  c.name, -- as typed
  CASE
    WHEN spent > 10 THEN 'high'
    WHEN spent > -5 THEN 'low'
  END kind,
  rank() OVER (PARTITION BY date ORDER BY items[0].price DESC) r,
  CAST(- -1 AS DECIMAL(4,2))
FROM big b
LEFT OUTER JOIN customers c ON b.id = c.id
-- only some
WHERE c.id IN (1, 2)
LIMIT 3`;

const TABLE = `CREATE EXTERNAL TABLE t (
  a INT COMMENT 'x',
  b MAP<STRING,STRUCT<x:INT>>
)
ROW FORMAT DELIMITED
  FIELDS TERMINATED BY ','
STORED AS textfile
LOCATION '/x'`;

const HIVE_4 = `SELECT
  percentile_cont(0.5) WITHIN GROUP (ORDER BY total DESC) middle,
  lag(total) IGNORE NULLS OVER (ORDER BY id),
  CAST(sold AS STRING FORMAT 'yyyy'),
  CAST(sold AS TIMESTAMP WITH LOCAL TIME ZONE),
  trim(LEADING '0' FROM code)
FROM matchpath(ON orders ORDER BY id arg1('a+'), arg2('a'), arg3(total > 1), arg4('id'))`;

test.each([REPORT, TABLE, HIVE_4])('lays out clauses, lists and comments', (expected) => {
  const squeezed = expected
    .replace(/( *--.*\n)|\n */g, (_, comment) => comment ?? ' ')
    .replace(' -- only', '\n-- only');
  expect(formatted(squeezed.replace(/\b[A-Z]{2,}\b/g, (word) => word.toLowerCase()))).toBe(expected);
  expect(formatScript(expected)).toEqual([]);
});

test('leaves commands, mistakes and the text between statements alone', () => {
  const script = 'set  a = /x/*;\n\n-- next\nselect   from;\ndfs -ls   /;';
  expect(formatted(script)).toBe(script);
});

test('keeps variables, and starts each statement on a line', () => {
  expect(formatted('use x;select a from ${db}.t_${n} limit ${n}')).toBe(
    'USE x;\nSELECT a\nFROM ${db}.t_${n}\nLIMIT ${n}',
  );
});

test('formats only the statements that a selection touches', () => {
  expect(formatted('select  1;\nselect  2', { start: 12, end: 14 })).toBe('select  1;\nSELECT 2');
});

test('keeps the tree and the comments, wherever comments stand', () => {
  const gap = fc.constantFrom(' ', ' ', ' ', '\n', ' -- c\n', '\n-- d\n', ' /* e */ ');
  const commentsOf = (text) => tokenize(text).comments.map(({ image }) => image);
  for (const statement of [REPORT, TABLE]) {
    const words = tokenize(statement).tokens.map(({ image }) => image);
    const keeps = (gaps) => {
      const text = words.map((word, i) => (i > 0 ? gaps[i] : '') + word).join('');
      const result = reflow(text);
      expect(shapeOf(result)).toBe(shapeOf(text) ?? 'unreadable');
      expect(commentsOf(result)).toEqual(commentsOf(text));
    };
    fc.assert(fc.property(fc.array(gap, { minLength: words.length, maxLength: words.length }), keeps), {
      seed: 6,
      numRuns: 50,
    });
  }
});
