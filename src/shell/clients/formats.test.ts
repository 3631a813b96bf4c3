import { expect, it, vi } from 'vitest';
import { parseType } from '../../engine/values.ts';
import { BEELINE_DISPLAY, type Display } from './display.ts';
import { rowPrinter } from './formats.ts';

// The expected texts are what Apache Beeline 2.3.10 printed for the same values, but for the quoting of
// csv2, tsv2 and dsv.

function print(display: Partial<Display>, names: string[], rows: (string | null)[][], options = {}) {
  const columns = names.map((name) => ({ name, type: parseType(name === 'ts' ? 'timestamp' : 'string') }));
  const printer = rowPrinter(columns, { ...BEELINE_DISPLAY, ...display }, { onSurprise() {}, ...options });
  return printer.page(rows.slice(0, 1)) + printer.page(rows.slice(1)) + printer.end();
}

const NAMES = ['a', 'b c', 'n', 'e', 'q', 't', 'nl', 'p', 'u', 'ap', 'bs', 'pipe'];
const TRICKY = [
  '1',
  'x,y',
  null,
  '',
  'say "hi"',
  'tab\there',
  'l1\nl2',
  ' pad ',
  '日本語é😀',
  "it's",
  'back\\slash',
  'a|b',
];
const RULE =
  '+----+------+-------+----+-----------+-----------+--------+--------+---------+-------+-------------+-------+\n';

it.each([
  [
    'table',
    `${RULE}| a  | b c  |   n   | e  |     q     |     t     |   nl   |   p    |    u    |  ap   |     bs      | pipe  |\n${RULE}| 1  | x,y  | NULL  |    | say "hi"  | tab\there  | l1\nl2  |  pad   | 日本語é😀  | it's  | back\\slash  | a|b   |\n${RULE}`,
  ],
  [
    'vertical',
    'a     1\nb c   x,y\nn     NULL\ne     \nq     say "hi"\nt     tab\there\nnl    l1\nl2\np      pad \nu     日本語é😀\nap    it\'s\nbs    back\\slash\npipe  a|b\n\n',
  ],
  [
    'csv2',
    `${NAMES.join(',')}\n1,"x,y",NULL,,"say ""hi""",tab\there,"l1\nl2", pad ,日本語é😀,it's,back\\slash,a|b\n`,
  ],
  [
    'tsv2',
    `${NAMES.join('\t')}\n1\tx,y\tNULL\t\t"say ""hi"""\t"tab\there"\t"l1\nl2"\t pad \t日本語é😀\tit's\tback\\slash\ta|b\n`,
  ],
  [
    'dsv',
    `${NAMES.join('|')}\n1|x,y|NULL||"say ""hi"""|tab\there|"l1\nl2"| pad |日本語é😀|it's|back\\slash|"a|b"\n`,
  ],
] as const)('prints tricky values as %s', (outputformat, expected) => {
  expect(print({ outputformat }, NAMES, [TRICKY])).toBe(expected);
});

it.each([
  ['table', '+------+\n| abc  |\n+------+\n+------+\n'],
  ['vertical', ''],
  ['csv2', 'abc\n'],
  ['csv', "'abc'\n"],
] as const)('prints no rows as %s', (outputformat, expected) => {
  expect(print({ outputformat }, ['abc'], [])).toBe(expected);
});

const CSV2 = { outputformat: 'csv2', showheader: false };

it('keeps line breaks in csv2, and a row of one empty value', () => {
  const rows = [
    ['a\rb', 'a\r\nb', 'a\0b', '2020-01-01 00:00:00'],
    ['', '', null, '2020-01-01 00:00:00.12'],
  ];
  expect(print(CSV2, ['a', 'b', 'c', 'ts'], rows)).toBe(
    '"a\rb","a\r\nb",a\0b,2020-01-01 00:00:00.0\n,,NULL,2020-01-01 00:00:00.12\n',
  );
  expect(print(CSV2, ['a'], [['']])).toBe('""\n');
});

it('leaves quotes out when told to, and says if that makes the output ambiguous', () => {
  const onSurprise = vi.fn();
  expect(print(CSV2, ['a', 'b'], [['x,y', '"']], { disablesQuoting: true, onSurprise })).toBe('x,y,"\n');
  expect(onSurprise).toHaveBeenCalledOnce();
});

it('keeps the widths of a header that is not shown', () => {
  expect(print({ showheader: false, nullemptystring: true }, ['abcd', 'y'], [['ab', null]])).toBe(
    '+-------+----+\n| ab    |    |\n+-------+----+\n',
  );
});

it('lets a value overflow a column of 50', () => {
  const lines = print({}, ['a'], [['w'.repeat(60)], ['b']]).split('\n');
  expect(lines.slice(2, 5)).toEqual([
    `+${'-'.repeat(52)}+`,
    `| ${'w'.repeat(60)} |`,
    `| b${' '.repeat(50)}|`,
  ]);
});

it('repeats the first header every 100 rows, and sizes each 1000 rows anew', () => {
  const rows = Array.from({ length: 2001 }, (_, row) => [
    row === 999 || row === 1500 ? 'wide value' : String(row),
  ]);
  const header = '+-------------+\n|      i      |\n+-------------+\n';
  const text = print({}, ['i'], rows);
  expect(text).toContain(`| 99          |\n${header}| 100         |\n`);
  expect(text.endsWith(`| 1999        |\n${header}| 2000  |\n+-------------+\n`)).toBe(true);
});
