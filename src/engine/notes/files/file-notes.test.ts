import { gzipSync, strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { openWorkspace } from '../../../node/index.ts';

const COLUMNS = 'id int, name string, price decimal(6,2), day date';
const COMMAS = "row format delimited fields terminated by ','";
const CSV = "row format serde 'org.apache.hadoop.hive.serde2.OpenCSVSerde'";
const LINES = [
  '1,Ann,2.50,2020-12-31',
  '2,Bob,3.25,2021-01-13',
  '3,Cy,10.00,2021-02-01',
  '4,Di,0.10,2021-03-04',
];
const CLEAN = `${LINES.join('\n')}\n`;

async function tableOf(content, { columns = COLUMNS, format = COMMAS, name = 'a.csv' } = {}) {
  const workspace = await openWorkspace();
  const session = await workspace.openSession();
  await workspace.writeFile(`/in/${name}`, typeof content === 'string' ? strToU8(content) : content);
  await session.execute(`create external table t (${columns}) ${format} location '/in'`);
  const run = async (sql = 'select * from t') => {
    const result = await session.execute(sql);
    return {
      rows: await result.textRows(),
      notes: result.notes,
      causes: result.notes.map(({ cause }) => cause),
    };
  };
  const applyFix = async ({ fix }) => {
    for (const statement of fix.script.split(';\n')) await session.execute(statement);
  };
  return { workspace, run, applyFix };
}

const cleanRows = LINES.map((line) => line.split(','));

describe('a clean file earns no note', () => {
  test.each([
    ['as it is', CLEAN],
    ['with CRLF and a byte order mark', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
    ['with a separator ending each line', CLEAN.replaceAll('\n', ',\n')],
    ['with empty fields and \\N', `1,,,\n\\N,\\N,\\N,\\N\n${CLEAN}`],
    [
      'with inches, accents and a real U+FFFD',
      `1,7" nail,1,2020-01-01\n2,Zoë \ufffd,1.500,2020-1-2\n${CLEAN}`,
    ],
    ['with one line', LINES[0]],
    ['with nothing in it', ''],
  ])('%s', async (_, content) => {
    expect((await (await tableOf(content)).run()).notes).toEqual([]);
  });

  test('whole lines in one STRING column, header and all', async () => {
    const { run } = await tableOf(`id,name\n1,"a,b"\n\n${CLEAN}`, { columns: 'line string', format: '' });
    expect((await run()).notes).toEqual([]);
  });

  test('a header that is skipped, and quotes that are heeded', async () => {
    const { run } = await tableOf(`id,name,price,day\n"0","a,b","1","x"\n${CLEAN}`, { format: CSV });
    await run("alter table t set tblproperties ('skip.header.line.count'='1')");
    expect((await run()).notes).toEqual([]);
  });
});

describe('one note names the root cause, and its fix gives the clean rows', () => {
  test.each([
    ['wrong-delimiter', 'semicolons', CLEAN.replaceAll(',', ';')],
    [
      'wrong-delimiter',
      "a tab is written '\\t'",
      CLEAN.replaceAll(',', '\t'),
      { format: "row format delimited fields terminated by 't'" },
    ],
    ['wrong-delimiter', 'without ROW FORMAT', CLEAN, { format: '' }],
    [
      'wrong-delimiter',
      "'::'",
      CLEAN.replaceAll(',', '::'),
      { format: "row format delimited fields terminated by '::'" },
    ],
    ['wrong-delimiter', 'OpenCSVSerde cuts', CLEAN.replaceAll(',', '|'), { format: CSV }],
    [
      'wrong-delimiter',
      'runs of spaces',
      CLEAN.replaceAll(',', '   '),
      { format: "row format delimited fields terminated by '\\t'" },
    ],
    [
      'wrong-delimiter',
      'runs of spaces',
      CLEAN.replaceAll(',', '   '),
      { format: "row format delimited fields terminated by ' '" },
    ],
    ['header-row', 'Line 1 of /in/a.csv', `No,Who,Cost,When\n${CLEAN}`],
    ['header-row', 'Lines 1 to 3', `Sales in 2021\n\nid,name,price,day\n${CLEAN}`],
    ['header-row', 'Lines 1 to 3', `Sales,,,\n,,,\nid,name,price,day\n${CLEAN}`],
    ['header-row', "'ID,Name,Price,Day'", `ID,Name,Price,Day\n${CLEAN}`, { format: CSV }],
    ['quoted-values', 'are in quotes', CLEAN.replace(/[^,\n]+/g, '"$&"')],
    ['space-after-delimiter', "'1, Ann, 2.50, 2020-12-31'", CLEAN.replaceAll(',', ', ')],
    ['blank-line', "',,,'", `${CLEAN},,,\n`],
    ['text-became-null', "'Total'", `${CLEAN}Total,,15.85,\n`],
    ['blank-line', 'line 5 of', `${CLEAN}\n`],
    ['missing-fields', "'Total: 4'", `${CLEAN}Total: 4\n`],
    [
      'not-delimited',
      'is JSON',
      cleanRows.map(([id, name, price, day]) => JSON.stringify({ id, name, price, day })).join('\n'),
    ],
  ])('%s: %s', async (cause, words, content, options) => {
    const { run, applyFix } = await tableOf(content, options);
    const { notes, causes } = await run();
    expect(causes).toEqual([cause]);
    expect(notes[0].message).toContain(words);
    expect((await run()).notes, 'again, from the cache').toEqual(notes);
    await applyFix(notes[0]);
    expect(await run()).toMatchObject({ rows: cleanRows, notes: [] });
  });
});

describe('lines that are not what the table expects', () => {
  test.each([
    [
      'separator-in-quotes',
      `${CLEAN}5,"Lee, Ed",1,2021-01-01\n6,"a ""b"", c",1,2021-01-01`,
      /^2 lines .* line 5 of/,
    ],
    ['line-break-in-quotes', `${CLEAN}5,"Lee\n\nmiddle\nEd",1,2021-01-01\n`, /^2 lines .* line 5 of/],
    ['line-break-in-quotes', `0,"Lee\nEd",1,2021-01-01\n${CLEAN}`, /^2 lines .* line 1 of/],
    [
      'separator-in-quotes',
      `A1,Ann,1,\nA2,Bob,1,\nA3,"Lee, Ed",1,`,
      /^1 line /,
      { columns: 'a string, b string, c int, d int' },
    ],
    ['extra-fields', `${CLEAN}5,Ed,1,5,2021-01-01\n`, /^1 line has more fields than the 4 columns/],
    ['blank-line', `${CLEAN}\n${CLEAN}${CLEAN}`, /^1 line is empty. It is line 5 of/],
    ['wrong-delimiter', CLEAN.replaceAll(',', '，'), /do not hold the table's delimiter, ','/],
    ['not-text', zipSync({ '[Content_Types].xml': strToU8('<a/>') }), /is an Excel workbook/],
    ['not-text', zipSync({ 'a.csv': strToU8(CLEAN) }), /is a zip archive/],
    ['not-text', gzipSync(strToU8(CLEAN)), /gzip archive without .gz/],
    ['not-text', new Uint8Array(Buffer.from(`\ufeff${CLEAN}`, 'utf16le')), /is UTF-16/],
  ])('%s', async (cause, content, message, options = {}) => {
    const { notes } = await (await tableOf(content, options)).run();
    expect(notes).toMatchObject([{ cause, message: expect.stringMatching(message) }]);
  });

  test.each(["'Lee, Ed'", 'Lee\\, Ed'])('a delimiter within %s', async (name) => {
    const { run, applyFix } = await tableOf(`${CLEAN}5,${name},1,2021-01-01`);
    await applyFix((await run()).notes[0]);
    expect(await run('select name from t where id = 5')).toMatchObject({ rows: [['Lee, Ed']], notes: [] });
  });

  test('text that is not UTF-8', async () => {
    const { run, applyFix } = await tableOf(
      new Uint8Array(Buffer.from(`${CLEAN}5,Zoë,1,2021-01-01`, 'latin1')),
    );
    const { notes } = await run();
    expect(notes).toMatchObject([{ cause: 'not-utf8', message: expect.stringContaining('line 5 of') }]);
    await applyFix(notes[0]);
    expect(await run('select name from t where id = 5')).toMatchObject({ rows: [['Zoë']], notes: [] });
  });

  test('a skipped header that has the columns in another order', async () => {
    const format = `${COMMAS} location '/in' tblproperties ('skip.header.line.count'='1')`;
    const { run } = await tableOf('Town,First Name\nOslo,Ann');
    await run(`create external table wrong (first_name string, town string) ${format}`);
    await run(`create external table fine (town string, who string) ${format}`);
    expect((await run('select * from wrong')).notes).toMatchObject([
      { cause: 'column-order', message: expect.stringContaining("'Town,First Name', which has first_name") },
    ]);
    expect((await run('select * from fine')).notes).toEqual([]);
  });

  test('the separators inside complex columns', async () => {
    const { run, applyFix } = await tableOf('1,a|b,x:1|y:2\n2,c|d,z:3|w:4\n3,e,v:5', {
      columns: 'id int, tags array<string>, marks map<string,int>',
    });
    expect((await run('select id from t')).notes).toEqual([]);
    const { notes } = await run();
    expect(notes.map(({ message }) => /has ([A-Z].*)\.$/.exec(message)[1])).toEqual([
      "COLLECTION ITEMS TERMINATED BY '|'",
      "MAP KEYS TERMINATED BY ':'",
    ]);
    for (const note of notes) await applyFix(note);
    expect(await run('select * from t limit 1')).toMatchObject({
      rows: [['1', '["a","b"]', '{"x":1,"y":2}']],
      notes: [],
    });
  });

  test.each([
    ['Ann;2,5\nBob;13,25', 'a string, b double', ['wrong-delimiter']],
    ['name;mark\nAnn;2,5\nBob;3\nCy;1.200,5\nDi;4,5', 'a string, b double', ['wrong-delimiter']],
    ['1,5\tAnn\t2,5', 'a double, b string, c double', ['wrong-delimiter']],
    ['red;blue,5\nold;new,3', 'a string, b double', []],
    ['a;1,5\nb,3', 'a string, b double', []],
  ])('decimal commas that pass for delimiters: %j', async (content, columns, causes) => {
    expect((await (await tableOf(content, { columns })).run()).causes).toEqual(causes);
  });

  test('short lines matter only to a query that reads what they lack', async () => {
    const { run } = await tableOf(`${CLEAN}5,Ed,1\n${CLEAN}`);
    expect((await run('select name from t')).causes).toEqual([]);
    expect((await run('select day from t')).causes).toEqual(['missing-fields']);
  });
});

describe('text that does not fit says why', () => {
  test.each([
    ['int', [' 42'], 'a space before it', ' 42'],
    ['int', ['3000000000'], 'too large for INT', '3000000000'],
    ['int', ['1e3'], 'exponent', '1000.0'],
    ['int', ['N/A'], 'missing value', null],
    ['int', ['1.5'], 'drops the digits after the point', '1.5'],
    ['double', ['1,5'], 'decimal comma, and', '1,5'],
    ['double', ['1,234.50'], 'between thousands', '1,234.50'],
    ['double', ['$5'], 'currency sign', '$5'],
    ['decimal(4,2)', ['123.45'], '2 digits before the point', '123.45'],
    ['decimal', ['2.55'], 'rounds it to 0 decimal places', '2.55'],
    ['varchar(3)', ['größer'], 'first 3 characters', 'größer'],
    ['decimal(4,2)', ['1.5 '], 'a space after it', '1.5 '],
    ['date', ['44269'], "date_add('1899-12-30'", '44269'],
    ['boolean', ['T'], 'extended_boolean_literal', 'true'],
    ['boolean', ['yes'], 'only true and false', 'yes'],
    ['date', ['01/02/2020', '12/31/2020'], "unix_timestamp(v, 'MM/dd/yyyy')", '01/02/2020'],
    ['date', ['01.02.2020'], 'MM.dd.yyyy or dd.MM.yyyy; the first lines do not show which', '01.02.2020'],
    ['date', ['2020-01-02T03:04:05'], 'a time of day too', '2020-01-02 03:04:05'],
    ['timestamp', ['1/2/2020 8:26', '31/12/2020 18:00'], 'dd/MM/yyyy HH:mm', '2020-02-01 08:26:00'],
    ['timestamp', ['2020-01-02T03:04:05.250Z'], "yyyy-MM-dd'T'HH:mm:ss.SSS'Z'", '2020-01-02 03:04:05.25'],
    ['timestamp', ['Jan 2, 2020 3:04 PM'], 'MMM d, yyyy h:mm a', '2020-01-02 15:04:00'],
  ])('%s %j', async (type, texts, words, fixed) => {
    const content = ['0;', ...texts.map((text) => `1;${text}`)].join('\n');
    const { run, applyFix } = await tableOf(content, {
      columns: `id int, v ${type}`,
      format: "row format delimited fields terminated by ';'",
    });
    expect((await run('select id from t')).notes).toEqual([]);
    const { notes } = await run();
    expect(notes).toHaveLength(1);
    for (const part of [`${texts.length} value`, 't.v', `line 2 of /in/a.csv: '${texts[0]}'`, words])
      expect(notes[0].message).toContain(part);
    await applyFix(notes[0]);
    const after = await run();
    expect([after.rows[1][1], after.notes]).toEqual([fixed, []]);
  });

  test.each([
    ['12,50 €', '12.5'],
    ['1 234,5', '1234.5'],
    ['1.234.567', '1234567.0'],
    ['0,125', '0.125'],
    ['-$1,234.50', '-1234.5'],
    ['1,234', '1234.0'],
  ])('the expression that is advised for %s gives %s', async (text, number) => {
    const { run, applyFix } = await tableOf(`0;1\n1;${text}`, {
      columns: 'id int, v double',
      format: "row format delimited fields terminated by ';'",
    });
    const [note] = (await run()).notes;
    await applyFix(note);
    expect((await run(`select ${/CAST.*\)/.exec(note.message)[0]} from t`)).rows[1]).toEqual([number]);
  });

  test('a header among the rows is no reason to change a type', async () => {
    const { run } = await tableOf(`${CLEAN}id,name,price,day\n${CLEAN}`);
    expect((await run('select id from t')).notes).toMatchObject([
      { message: expect.stringContaining('a header stands among the rows'), fix: undefined },
    ]);
  });

  test('a header does not hide a bad value below it', async () => {
    const { notes } = await (await tableOf(`id,name,price,day\n${CLEAN}x,Ed,1,2021-01-01`)).run();
    expect(notes.map(({ cause }) => cause)).toEqual(['header-row', 'text-became-null']);
    expect(notes[1].message).toMatch(/^1 value of t.id .* line 6 of/);
  });

  test('many files share one note, and a LIMIT counts only what it read', async () => {
    const { workspace, run } = await tableOf(`${CLEAN}x,Ed,1,2021-01-01`);
    for (const name of 'bcd')
      await workspace.writeFile(`/in/${name}.csv`, strToU8(`${CLEAN}y,Ed,1,2021-01-01`));
    expect((await run()).notes).toMatchObject([
      { message: expect.stringMatching(/^4 values in 4 files .*a.csv: 'x'/) },
    ]);
    expect((await run('select id from t limit 1')).notes[0].message).toMatch(/^At least 1 value of/);
  });
});

describe('a time that does not exist keeps its answer, with a note', () => {
  test.each([
    ['date', '2020-02-30', '2020-03-01', 'rolls over'],
    ['date', '2021-2-29', '2021-03-01', 'rolls over'],
    ['date', '2020-25-03', '2022-01-03', "unix_timestamp(v, 'yyyy-dd-MM')"],
    ['date', '25-03-20', '0025-03-20', 'dd-MM-yy'],
    ['timestamp', '2020-04-31 10:00:00', '2020-05-01 10:00:00', 'rolls over'],
    ['timestamp', '2020-01-01 24:00:00', '2020-01-02 00:00:00', 'rolls over'],
  ])('%s %s', async (type, text, value, words) => {
    const { run } = await tableOf(`1,2020-01-31\n2,${text}\n3,${text}`, { columns: `id int, v ${type}` });
    const { rows, notes } = await run();
    expect(rows[1][1]).toBe(value);
    expect(notes).toMatchObject([{ cause: 'impossible-time' }]);
    for (const part of ['2 values of t.v', `line 2 of /in/a.csv: '${text}'`, `makes ${value} of it`, words])
      expect(notes[0].message).toContain(part);
  });

  test.each([
    ['{"v":"2020-02-30"}', { columns: 'v date', format: 'stored as jsonfile' }],
    ['2020-01-01\x022020-02-30', { columns: 'v array<date>', format: '' }],
  ])('in %j', async (content, options) => {
    expect((await (await tableOf(content, options)).run()).causes).toEqual(['impossible-time']);
  });

  test("MySQL's zero date can be read as NULL", async () => {
    const { run, applyFix } = await tableOf('0000-00-00', { columns: 'v date' });
    await applyFix((await run()).notes[0]);
    expect(await run()).toMatchObject({ rows: [[null]], notes: [] });
  });

  test("real times earn none, nor does one in the table's own pattern", async () => {
    const lines =
      '2020-02-29,2199-12-31 23:59:59\n9999-12-31,2020-1-31 0:0:0.123456789\n,2020-25-03 10:00:00';
    const { run } = await tableOf(lines, { columns: 'd date, t timestamp' });
    expect((await run()).notes).toMatchObject([
      { message: expect.stringMatching(/^1 value of t.t .* line 3/) },
    ]);
    await run("alter table t set serdeproperties ('timestamp.formats'='yyyy-dd-MM HH:mm:ss')");
    expect((await run()).notes).toEqual([]);
  });
});

describe('a table with no rows says why', () => {
  test('no files, or only hidden ones', async () => {
    const { run } = await tableOf(CLEAN, { name: '_a.csv' });
    expect((await run()).notes).toMatchObject([
      { cause: 'empty-table', message: expect.stringContaining('only _a.csv') },
    ]);
    await run('create table u (id int)');
    expect((await run('select * from u')).notes[0].message).toContain(
      '/user/hive/warehouse/u holds no files',
    );
  });

  test('partition folders that are not registered', async () => {
    const { run, applyFix } = await tableOf(CLEAN, {
      name: 'shop=1/a.csv',
      format: `partitioned by (shop int) ${COMMAS}`,
    });
    const { notes } = await run();
    expect(notes).toMatchObject([
      { cause: 'unregistered-partitions', message: expect.stringContaining('/in/shop=1') },
    ]);
    await applyFix(notes[0]);
    expect(await run('select count(*) from t')).toMatchObject({ rows: [['4']], notes: [] });
    expect((await run('select * from t where shop = 2')).notes).toEqual([]);
  });

  test('a fix reaches the partitions too', async () => {
    const { run, applyFix } = await tableOf(CLEAN, {
      name: 'shop=1/a.csv',
      format: 'partitioned by (shop int)',
    });
    await run('msck repair table t');
    await applyFix((await run()).notes[0]);
    expect(await run('select id, name, price, day from t')).toMatchObject({ rows: cleanRows, notes: [] });
  });
});
