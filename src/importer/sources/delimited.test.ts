import fc from 'fast-check';
import { gzipSync, strToU8 } from 'fflate';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { imported } from '../testing/imported.ts';

const CLEAN = 'id,name,price\n1,Zoë,2.5\n2,"Li, Bo",1200.75\n3,Cy,-3\n';
const TABLE = {
  columns: ['id int', 'name string', 'price decimal(10,2)'],
  rows: [
    ['1', 'Zoë', '2.50'],
    ['2', 'Li, Bo', '1200.75'],
    ['3', 'Cy', '-3.00'],
  ],
};

describe('a file gives the same table', () => {
  test.each(
    Object.entries({
      clean: CLEAN,
      'with a byte order mark and CRLF': `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`,
      'with CR': CLEAN.replaceAll('\n', '\r'),
      'with mixed line ends and none at the end': CLEAN.replace('\n', '\r\n').trimEnd(),
      'with semicolons and decimal commas': 'id;name;price\n1;Zoë;2,5\n2;Li, Bo;1.200,75\n3;Cy;-3\n',
      'with tabs and thousands commas': 'id\tname\tprice\n1\tZoë\t2.5\n2\tLi, Bo\t1,200.75\n3\tCy\t(3)\n',
      'with spaces after the commas': 'id, name, price\n1, Zoë, 2.5\n2, "Li, Bo", 1200.75\n3, Cy, -3\n',
      'with spaces after some commas': 'id, name, price\n1, Zoë, 2.5\n2,"Li, Bo", 1200.75\n3, Cy, -3\n',
      'with sep=': 'sep=~\nid~name~price\n1~Zoë~2.5\n2~Li, Bo~1200.75\n3~Cy~-3\n',
      'below a title and details': `Price list, spring\nBy,Ann\n\n${CLEAN}`,
      'with empty rows and columns':
        ',id,name,price,\n,,,,\n,1,Zoë,2.5,\n\n,2,"Li, Bo",1200.75,\n,3,Cy,-3,\n,,,,\n',
      'with its header repeated': CLEAN.replace('3,Cy', 'id,name,price\n3,Cy'),
      'with Ctrl-Z at its end': `${CLEAN}\x1a`,
      'with currency signs': 'id,name,price\n1,Zoë, $2.5 \n2,"Li, Bo","$1,200.75"\n3,Cy,($3)\n',
      'as Beeline prints it':
        '+---+---+---+\n| id | name   | price   |\n+---+---+---+\n| 1  | Zoë    | 2.5     |\n| 2  | Li, Bo | 1200.75 |\n| 3  | Cy     | -3      |\n+---+---+---+\n',
      'in a code fence': `\`\`\`csv\n${CLEAN}\`\`\`\n`,
      'in UTF-16': new Uint8Array(Buffer.from(`\ufeff${CLEAN}`, 'utf16le')),
      'with comments': `# By Ann, Bo, Cy\n#v2\n${CLEAN.replace('3,Cy', '# checked\n3,Cy')}# end, at last\n`,
      'with its header as a comment': `# made today\n# ${CLEAN}`,
      'below a title with a comma': `Prices, spring\n${CLEAN}`,
      'with an empty line after each': CLEAN.replaceAll('\n', '\n\n'),
      gzipped: gzipSync(strToU8(CLEAN)),
    }),
  )('%s', async (_, data) => expect(await imported(data)).toMatchObject(TABLE));
});

test('any text comes back exactly, wherever the pieces of the file end', async () => {
  const text = fc.string({
    unit: fc.constantFrom('a', 'é', '😀', ',', '"', '\n', '\r', '\\', '\\N', ' ', '\x01', ';'),
    minLength: 1,
  });
  const property = fc.asyncProperty(
    fc.array(text, { minLength: 1 }),
    fc.constantFrom('\n', '\r\n'),
    async (texts, newline) => {
      const rows = Array.from({ length: 6000 }, (_, at) => [
        String(at),
        at === 0 ? 'first' : texts[at % texts.length]!,
      ]);
      const csv = Papa.unparse([['n', 'text'], ...rows], { newline });
      expect((await imported(csv)).rows).toEqual(rows);
    },
  );
  await fc.assert(property, { numRuns: 20, seed: 6, endOnFailure: true });
});

test('odd headers become distinct names', async () => {
  const { columns } = await imported('Unit Price ($),a,A,,__proto__,Größe,a_2\n1,2,3,4,5,6,7\n');
  expect(columns.map((column) => column.split(' ')[0])).toEqual([
    'unit_price',
    'a',
    'a_3',
    'column4',
    'proto',
    'größe',
    'a_2',
  ]);
});

test('a file without a header keeps its first row', async () => {
  expect(await imported('01,Ada\n02,Bo\n')).toMatchObject({
    columns: ['column1 string', 'column2 string'],
    rows: [
      ['01', 'Ada'],
      ['02', 'Bo'],
    ],
  });
});

test('a first row with few values is no title', async () => {
  expect((await imported('Ada,,\nBo,Oslo,5\nCy,Rome,6\n')).rows).toHaveLength(3);
});

test('lines that were saved as one cell each get a note', async () => {
  expect((await imported('"id,name"\n"1,Ann"\n', { header: true })).notes).toEqual(['one-column']);
});

test('short rows are filled with NULL', async () => {
  expect(await imported('a,b\n1,2\n3\n4,5\n')).toMatchObject({
    rows: [
      ['1', '2'],
      ['3', null],
      ['4', '5'],
    ],
    notes: ['short-rows'],
  });
});

test.each([
  ['a,b\n1,"x\ny"\n2,p,q\n3,z\n', /line 4 \("2, p, q"\).*longRows: "keep"/, { longRows: 'keep' }, 3],
  ['item,n\nx,1\ny,2\nTotal,3\n', /line 4.*skipFooter: 1/, { skipFooter: 1 }, 2],
  ['item,n\nx,1\ny,2\nTotal sales,3\n', /line 4.*skipFooter: 1/, { skipFooter: 1 }, 2],
  ['item;n\nx;1,5\ny;2\n;3,5\n', /line 4.*skipFooter: 1/, { skipFooter: 1 }, 2],
  ['item,n\nx,1\ny,3\nTotal,4\nAverage,2\nSource: us\n', /line 4.*skipFooter: 3/, { skipFooter: 3 }, 2],
  ['item,n\nx,1\ny,2\n(2 rows affected)\n', /line 4.*skipFooter: 1/, { skipFooter: 1 }, 2],
  ['id,Fruit,,Age\n,Apple,Pear,Response\n1,Apple,,20\n2,,Pear,30\n', /line 2/, { secondRow: 'skip' }, 2],
  [
    'Q1,Q2\nAge,Rate us up to 10\nQID1,QID2\n1,2\n3,4\n5,6\n',
    /line 2.* and 1 more/,
    { secondRow: 'skip' },
    3,
  ],
  ['mass,length\nkg,m\n1,2\n3,4\n', /line 2.*secondRow: "skip"/, { secondRow: 'skip' }, 2],
  ['land,2019,2020\nx,5,6\ny,7,8\n', /line 1.*header: true/, { header: true }, 2],
  ['1 x\n2 y\n', /delimiter: " "/, { delimiter: ' ' }, 2],
  ['a,b\n1,"open\n2,x\n', /line 2 has a quote that is never closed/, { quote: '' }, 2],
] as const)('%j is refused until an option settles it', async (csv, message, options, rowCount) => {
  await expect(imported(csv)).rejects.toThrow(message);
  expect((await imported(csv, options)).rows).toHaveLength(rowCount);
});

test.each([
  ['', /is empty/],
  ['%PDF-1.7', /a PDF document/],
  ['<!DOCTYPE html><html></html>', /a web page/],
  [gzipSync(strToU8(CLEAN.repeat(50))).slice(0, 40), /damaged or cut short/],
])('what is no table is refused by name', (data, message) => expect(imported(data)).rejects.toThrow(message));

test.each([
  ['film,n\nUp,1\nHer,2\nTotal Recall,9\n', []],
  ['item,m,n\na,1,10\nb,2,20\nc,3,30\n', []],
  ['land,n\nx,5\ny,6\nz,7\nWorld,18\n', ['total-rows']],
  ['land,n\nTotal,11\nx,5\ny,6\n', ['total-rows']],
  ['id,card\n1,4.11111E+15\n', ['rounded-numbers']],
])('all of %j is kept, with the notes %j', async (csv, notes) => {
  const table = await imported(csv);
  expect([table.rows.length, table.notes]).toEqual([csv.split('\n').length - 2, notes]);
});
