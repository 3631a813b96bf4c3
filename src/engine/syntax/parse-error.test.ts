import { expect, test } from 'vitest';
import type { HiveError } from '../types/error.ts';
import { parseStatement } from './parse.ts';

function errorOf(text: string): HiveError {
  try {
    parseStatement(text);
  } catch (error) {
    return error as HiveError;
  }
  throw new Error(`${text} was accepted`);
}

test.each([
  ['selct 1', "line 1:0 cannot recognize input near 'selct' '1' '<EOF>'"],
  [
    'select a\nfrom t where',
    "line 2:12 cannot recognize input near '<EOF>' '<EOF>' '<EOF>' in expression specification",
  ],
  ['create table t (a)', "line 1:17 cannot recognize input near ')' '<EOF>' '<EOF>' in column type"],
  ['select a from t group a', "line 1:22 mismatched input 'a' expecting BY near 'group' in group by clause"],
  ['use a b', "line 1:6 missing EOF at 'b' near 'a'"],
])('%j starts as in Hive', (text, headline) => {
  expect(errorOf(text).headline).toBe(`FAILED: ParseException ${headline}`);
});

test.each([
  ['select a form t', 'select a FROM t'],
  ['create tabel t (a int)', 'create TABLE t (a int)'],
  ['create table if not exist t (a int)', 'create table if not EXISTS t (a int)'],
  ['select a from t where a > 1 limit1', 'select a from t where a > 1 LIMIT 1'],
  ['select a from t groupby a', 'select a from t GROUP BY a'],
  ["select a，count（*），'，' from t", "select a,count(*),'，' from t"],
  ['select a from t where a ≥ 1', 'select a from t where a >= 1'],
  ['select a, from t', 'select a from t'],
  ['select * from (select 1) limit 1', 'select * from (select 1) t limit 1'],
  ['create table t (from int)', 'create table t (`from` int)'],
  ['create table t (a varchar)', 'create table t (a STRING)'],
  ['create table t (a datetime)', 'create table t (a TIMESTAMP)'],
])('%s has a fix', (text, fixed) => {
  const { fix } = errorOf(text);
  expect(fix?.kind === 'edit' && text.slice(0, fix.span.start) + fix.text + text.slice(fix.span.end)).toBe(
    fixed,
  );
  expect(parseStatement(fixed).span.end).toBe(fixed.length);
});

test.each([
  ["select 'a, b from t", "'", 'never closed'],
  ['select 1 /* a', '/* a', 'never closed'],
  ['select ${day}', '${day}', 'SET hivevar:day='],
  ['select 1 select 2', 'select', 'semicolon'],
  ['select a from t order by a where b', 'where', 'in this order'],
  ['create table t (a int) stored as orc row format delimited', 'row', 'in this order'],
  ['select a between 1 or 2', 'between', 'low AND high'],
  ['where a > 1', 'where', 'only the end of a statement'],
  ['from t where a > 1', 'from', 'only the end of a statement'],
  ['set hive.cli.print.header=true -- why\n\nselect 1', 'set hive.cli.print.header=true', 'semicolon'],
  ['set mapreduce.job.reduces=3 select 1', 'set mapreduce.job.reduces=3', 'semicolon'],
  ["set hivevar:day='a b'\nset x=1", "set hivevar:day='a b'", 'semicolon'],
  ['add jar /a.jar\ncreate table t (a int)', 'add jar /a.jar', 'semicolon'],
  ['select top 5 * from t', '5', 'LIMIT'],
  ['select a::int', ':', 'CAST'],
  ['select 1 where a && b', '&', 'AND'],
  ['alter table t drop column a', 'column', 'REPLACE COLUMNS'],
  ['create table my-pets (a int)', '-', 'underscores'],
  ['load data inpath /a into table t', '/', 'a string in quotes'],
])('%s is explained', (text, culprit, advice) => {
  const { span, explanation } = errorOf(text);
  expect(text.slice(span!.start, span!.end)).toBe(culprit);
  expect(explanation).toContain(advice);
});

test.each(['set hivevar:q=select\na from t', 'set hivevar:q=select a\nfrom t', 'set q=\nselect 1'])(
  '%j sets a variable to a query',
  (text) => {
    expect(parseStatement(text).kind).toBe('set');
  },
);
