import { expect, test } from 'vitest';
import { imported } from '../testing/imported.ts';

/** Lines are written with ` / ` between them. */
async function tableOf(lines: string, options = {}) {
  const { columns, rows } = await imported(`${lines.replaceAll(' / ', '\n')}\n`, options);
  return `${columns.map((column) => column.split(' ')[0]).join()}: ${rows.length}`;
}

test.each([
  [',name,zip / 0,Ann,SW1A 1AA / 1,Bo,10001 / 2,Cy,90001', 'column1,name,zip: 3'],
  [',Pupil,Town / 0,Ann,Oslo / 1,Bo,Rome', 'column1,pupil,town: 2'],
  ['"","Pupil" / "1","Ann" / "2","Bo"', 'column1,pupil: 2'],
  [',score / Ann,1.5 / Bo,2', 'column1,score: 2'],
  [',0,1 / 0,0.5,0.25 / 1,7,8', 'column1,c_0,c_1: 2'],
  ['Name,Town / Ann,Oslo', 'name,town: 1'],
  ['pupil,town / Ann,Oslo / Bo,Rome', 'pupil,town: 2'],
  ['Pupil,Contact / Ann,a@x.no / Bo,b@y.it / Cy,c@z.fr', 'pupil,contact: 3'],
  ['Land,2020-01-01,2020-01-02 / x,5,6', 'land,c_2020_01_01,c_2020_01_02: 1'],
  ['Source,WDI /  / land,code,2019,2020 / x,X,5,6', 'land,code,c_2019,c_2020: 1'],
  ['id,name,age,town / 1,,, / 2,Bo,30,Rome', 'id,name,age,town: 2'],
  ['name,age,town / Ann,, / Bo,30,Rome', 'name,age,town: 2'],
  ['name,zip / Ann,SW1A 1AA / Bo,10001 / Cy,90001', 'name,zip: 3'],
  ['1,, / 2,Bo,Rome / 3,Cy,Oslo', 'column1,column2,column3: 3'],
  [',Ann,30 / 2,Bo,31 / 3,Cy,32', 'column1,column2,column3: 3'],
  ['Ann,NA,Oslo / Bo,30,Rome / Cy,31,Bern', 'column1,column2,column3: 3'],
  ['Ann,Oslo / Bo,Rome / Cy,Oslo', 'column1,column2: 3'],
  ['#,name / 1,Ann', 'column1,name: 1'],
  ['colour,n / #ff0000,1 / #00ff00,2', 'colour,n: 2'],
  ['#ff0000,1 / #00ff00,2', 'column1,column2: 2'],
  ['what,n / "# of items",1 / pages,2', 'what,n: 2'],
  ['id,title,genres / 1,Up,Fun|Sad / 2,Her,Sad|Odd', 'id,title,genres: 2'],
  ['1,"Up, up",Fun|Sad / 2,Her,Sad|Odd', 'column1,column2,column3: 2'],
  ['Ann;2,5 / Bo;3,5', 'column1,column2: 2'],
  ['1\tLi, Bo / 2\tWu, Al', 'column1,column2: 2'],
  ['price / 1,5 / 2,5', 'price: 2'],
  ['n / 1 / "" / 3', 'n: 3'],
  ['1;Li, Bo;5 / 2;Wu, Al;6', 'column1,column2,column3: 2'],
  ['Report /  / 1,5,13 / 2,6,14', 'column1,column2,column3: 2'],
  ['5 / 7', 'column1: 2'],
])('%s leaves no doubt', async (lines, table) => expect(await tableOf(lines)).toBe(table));

test.each([
  ['Ann,Oslo / Bo,Rome', { header: false }, 'column1,column2: 2'],
  ['Ann / Bo / Cy', { header: false }, 'column1: 3'],
  ['Ann,,Oslo / Bo,30,Rome / Cy,31,Bern', { header: false }, 'column1,column2,column3: 3'],
  ['Ann,SW1A 1AA / Bo,10001', { header: false }, 'column1,column2: 2'],
  ['1,Ann,absent / 2,Bo,5 / 3,Cy,6', { header: false }, 'column1,column2,column3: 3'],
  ['0,1 / 5,3', { header: true }, 'c_0,c_1: 1'],
  ['Report / 1,Ann / 2,Bo', { skipRows: 1 }, 'column1,column2: 2'],
  ['name / Li, Bo / Wu, Al', { delimiter: '\x01' }, 'name: 2'],
  ['name,mass,n / ,kg, / x,1,2 / y,3,4', { secondRow: 'skip' }, 'name,mass,n: 2'],
  ['t,v,note / -,m/s2,- / 1,2,x', { secondRow: 'skip' }, 't,v,note: 1'],
  ['name,share,n / unit,%, / x,1,2', { secondRow: 'skip' }, 'name,share,n: 1'],
  ['name,n / ,- / x,1', { secondRow: 'skip' }, 'name,n: 1'],
  ['1, Up, Fun|Sad / 2, Her, Sad|Odd', { delimiter: ', ' }, 'column1,column2,column3: 2'],
  [',a,b / unit,kg,m / x,1,2', { secondRow: 'skip' }, 'column1,a,b: 1'],
  ['id,name / 1,Ann / # 2,Bo / 3,Cy', { comment: '#' }, 'id,name: 2'],
  ['id,n / 1,2 / #3,4 / 5,6', { comment: '#' }, 'id,n: 2'],
  ['#made,today / id,n / 1,2', { skipRows: 1 }, 'id,n: 1'],
  ['what,n / pages,2 / # of items,1', { comment: '' }, 'what,n: 2'],
  ['1,Up,Fun|Sad / 2,Her,Sad|Odd', { delimiter: ',' }, 'column1,column2,column3: 2'],
  ['1|a,b|5 / 2|c,d|6', { delimiter: '|' }, 'column1,column2,column3: 2'],
  ['7,90;85 / 8,70;75', { delimiter: ',' }, 'column1,column2: 2'],
  ['a~b / 1~2', { delimiter: '~' }, 'a,b: 1'],
])('%s is a question, which %j answers', async (lines, answer, table) => {
  const [[option, value]] = Object.entries(answer);
  await expect(tableOf(lines)).rejects.toThrow(`${option}: ${JSON.stringify(value)}`);
  expect(await tableOf(lines, answer)).toBe(table);
});

test('a .tsv file without a tab is not cut at its commas unasked', async () => {
  const options = { path: '/tmp/pasted.tsv' };
  await expect(tableOf('1,200 / 3,400', options)).rejects.toThrow('Each line is one value');
  expect(await tableOf('1\t2,3,4 / 5\t6,7,8', options)).toBe('column1,column2: 2');
});
