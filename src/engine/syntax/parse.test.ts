import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { NoteList } from '../notes/note-list.ts';
import { HiveError } from '../types/error.ts';
import { wholeStatement } from './grammar/roots.ts';
import { KEYWORDS } from './keywords.ts';
import { MAX_NESTING, MAX_TREE_DEPTH } from './limits.ts';
import { parseExpression, parseStatement } from './parse.ts';
import { Parser } from './parser.ts';
import type { ExpressionNode, Query } from './tree/query.ts';
import type { QueryStatement } from './tree/statement.ts';

function shape(node: ExpressionNode): string {
  switch (node.kind) {
    case 'call':
      return `${node.name.text}(${node.args.map(shape).join(', ')})`;
    case 'column':
      return node.name.text;
    case 'field':
      return `${shape(node.target)}.${node.name.text}`;
    case 'number':
      return node.digits + (node.suffix ? `:${node.suffix}` : '');
    case 'interval':
      return `${shape(node.amount)} ${node.unit}`;
    default:
      return node.kind;
  }
}

const queryOf = (text: string): Query => (parseStatement(text) as QueryStatement).query;

function causesOf(text: string) {
  const notes = new NoteList({ text, setting: () => undefined });
  parseStatement(text, notes.report);
  return notes.all.map(({ cause }) => cause);
}

describe('expressions', () => {
  test.each([
    ['a or b and not c = d', 'or(a, and(b, not(=(c, d))))'],
    ['a and b and c or d', 'or(and(a, b, c), d)'],
    ['a - b - c * -d', '-(-(a, b), *(c, -(d)))'],
    ['a * b ^ c', '*(a, ^(b, c))'],
    ['a | b & c || d + e', '|(a, &(b, concat(c, +(d, e))))'],
    ['a < b == c != d', '<>(=(<(a, b), c), d)'],
    ['a between b + 1 and c and d', 'and(between(a, +(b, 1), c), d)'],
    ['a not between b and c', 'not(between(a, b, c))'],
    ['! a not in (b, 1)', 'not(not(in(a, b, 1)))'],
    ['a + b is not null = c', '=(isnotnull(+(a, b)), c)'],
    ['a is distinct from b', 'not(<=>(a, b))'],
    ['a regexp b or a like any (b, c)', 'or(rlike(a, b), likeany(a, b, c))'],
    ['-t.a[0].from', '-(index(t.a, 0).from)'],
    ['(a, b) in ((1, 2))', 'in(struct(a, b), struct(1, 2))'],
    ['1y + 2.50BD + 1e3 + 3rd', '+(+(+(1:tinyint, 2.50:decimal), 1e3), 3rd)'],
    ['d + 2 days - interval (n) month', '-(+(d, 2 day), n month)'],
    ['(1) day + (1 + days)', '+(1 day, +(1, days))'],
    ['extract(week from floor(t to day))', 'weekofyear(floor_day(t))'],
    ['left(date, user) div current_date', 'div(left(date, user), current_date())'],
    ['((select 1) + 2)', '+(scalar-subquery, 2)'],
    ['a in ((select 1) union (select 2))', 'in-subquery'],
  ])('%s', (text, expected) => {
    expect(shape(parseExpression(text))).toBe(expected);
  });

  test.each([
    [String.raw`'a\tb\u00e9\001'`, 'a\tbé\x01'],
    [String.raw`'\d\\d\%'`, String.raw`d\d\%`],
    [`'it''s' "!"`, 'its!'],
    ['_UTF-8 0xC3A9', 'é'],
    ['‘one’', 'one'],
    ['”two”', 'two'],
    [`'“kept” -- too'`, '“kept” -- too'],
  ])('the string %s', (text, value) => {
    expect(parseExpression(text)).toMatchObject({ kind: 'string', value });
  });
});

describe('queries', () => {
  test('a run of one set operator is one node, and the ordering is the whole query’s', () => {
    expect(
      queryOf('select 1 union all select 2 union all select 3 except select 4 limit 1, 2'),
    ).toMatchObject({
      operator: 'except',
      limit: { offset: 1, count: 2 },
      inputs: [{ operator: 'union', all: true, inputs: { length: 3 } }, { kind: 'select' }],
    });
  });

  test('an ordering after parentheses does not replace the one inside', () => {
    expect(queryOf('(select a from t limit 5) order by a')).toMatchObject({
      orderBy: { length: 1 },
      inputs: [{ limit: { count: 5 } }],
    });
  });

  test('frames are offsets from the current row', () => {
    expect(parseExpression('sum(a) over (w cluster by (b, c) rows 2 preceding)')).toMatchObject({
      over: {
        base: { text: 'w' },
        partitionBy: { length: 2 },
        orderBy: { length: 2 },
        frame: { start: -2, end: 0 },
      },
    });
  });

  test('each branch of a multi-insert gets the shared WITH and FROM', () => {
    const branch = { query: { kind: 'with', query: { from: { table: { name: { text: 'c' } } } } } };
    expect(
      parseStatement(
        "with c as (select 1) from c insert into a select * insert overwrite directory '/b' select * limit 1",
      ),
    ).toMatchObject({ branches: [branch, branch] });
  });

  test('spans point into the text as it was pasted', () => {
    const text = '-- all pets\nhive> select Name\n    > from\u00a0pets;';
    const { items, from } = queryOf(text) as Query & { kind: 'select' };
    expect([items[0]!, from!].map(({ span }) => text.slice(span.start, span.end))).toEqual(['Name', 'pets']);
  });
});

test.each([
  ["set hivevar:day = 'Mon' -- today", { kind: 'set', key: 'hivevar:day', value: "'Mon'" }],
  ['SET;', { kind: 'set', key: undefined }],
  ['add jars a.jar "b c.jar"', { kind: 'resource', action: 'add', type: 'jar', paths: ['a.jar', 'b c.jar'] }],
  ['dfs -cat /in/*;', { kind: 'dfs', line: '-cat /in/*' }],
  ['delete from files', { kind: 'delete' }],
  ['grant select on t to user u', { kind: 'unsupported', feature: 'GRANT' }],
  ['explain analyze table t compute statistics', { options: [], statement: { kind: 'analyze' } }],
  ['describe t a.$elem$.b', { column: [{ text: 'a' }, { text: '$elem$' }, { text: 'b' }] }],
  ['alter table d.t recover partitions', { kind: 'repair', repair: true }],
  [
    'alter table t partition (p=-1) rename to partition (p=1)',
    {
      partition: { entries: [{ value: { name: { text: '-' }, args: [{ digits: '1' }] } }] },
      action: { kind: 'rename-partition' },
    },
  ],
  [
    'create table t (key int default 0 not null, check (key > 0) not enforced)',
    { constraints: [{ kind: 'default' }, { kind: 'not-null' }, { enable: false }] },
  ],
])('%s', (text, expected) => {
  expect(parseStatement(text)).toMatchObject(expected);
});

test('notes what Hive 3.1 would refuse or misread, once each', () => {
  expect(causesOf("select date, date, ‘a’, 'it''s' from t")).toEqual([
    'reserved-word',
    'curly-quotes',
    'doubled-quote',
  ]);
  expect(causesOf("select `date`, date '2020-01-01', if(a, b, c) from t")).toEqual([]);
});

describe('size', () => {
  test('long lists stay flat', () => {
    expect(parseExpression(Array(2000).fill('a = 1').join(' or '))).toMatchObject({ args: { length: 2000 } });
    expect(queryOf(Array(2000).fill('select 1').join(' union all '))).toMatchObject({
      inputs: { length: 2000 },
    });
    expect(queryOf(`values ${Array(20_000).fill("(1, 'a')").join()}`)).toMatchObject({
      rows: { length: 20_000 },
    });
  });

  test.each([
    ['1 + (', ')'],
    ['f(', ')'],
    ['a[', ']'],
    ['case when a then ', ' end'],
    ['a in (', ')'],
    ['f() over (order by ', ')'],
  ])('%s nests up to the limit', (open, close) => {
    const nested = (depth: number) => `${open.repeat(depth)}a${close.repeat(depth)}`;
    expect(parseExpression(nested(MAX_NESTING - 1)).span.end).toBe(nested(MAX_NESTING - 1).length);
    expect(() => parseExpression(nested(10_000))).toThrow('nested too deeply');
  });

  test.each([
    `select ${'a * '.repeat(MAX_TREE_DEPTH)}a`,
    `select ${'not '.repeat(50_000)}a`,
    `select 1 from ${'('.repeat(10_000)}t`,
    `${'('.repeat(10_000)}select 1`,
    `create table t (a ${'array<'.repeat(10_000)}int`,
    `${'explain '.repeat(10_000)}select 1`,
  ])('refuses a tree that is too deep (%#)', (text) => {
    expect(() => parseStatement(text)).toThrow('nested too deeply');
  });
});

test('any run of tokens is a statement or a HiveError that points into it', () => {
  const start = fc.constantFrom(
    'select',
    'select a from t',
    'create table t',
    'alter table t',
    'insert into t',
    'from t',
    'show',
    'desc',
  );
  const word = fc.oneof(
    fc.constantFrom(...KEYWORDS),
    fc.constantFrom(..."a 1 's' ( ) , . * = - [ ` ' ${x} /* ; not and".split(' ')),
  );
  fc.assert(
    fc.property(start, fc.array(word, { maxLength: 8 }), (first, rest) => {
      const text = [first, ...rest].join(' ');
      try {
        return parseStatement(text).span.end <= text.length;
      } catch (error) {
        return (
          error instanceof HiveError &&
          (error.span?.end ?? 0) <= text.length &&
          !error.message.includes('undefined')
        );
      }
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test('Chevrotain finds no fault in the grammar', () => {
  expect(() => new Parser(wholeStatement, { validate: true })).not.toThrow();
});
