import { expect, test } from 'vitest';
import { openWorkspace } from '../../node/index.ts';
import { localConnection } from '../local/local-connection.ts';

const { queries, results } = await localConnection(await openWorkspace());
const resultOf = async (query: string) => (await queries.execute('main', query)).result!.id;
const copied = async (query: string, columnEnd: number) =>
  results.copy(await resultOf(query), { rowStart: 0, rowEnd: 1, columnStart: 0, columnEnd }, 'cells');

test.each(['+44 20 7946', '+44-20-7946', '@ada', '- item', 'Smith, "Jo"', ' padded ', ''])(
  'the cell %j is copied as it is',
  async (text) => expect(await copied(`select '${text}'`, 1)).toBe(text),
);

test.each(['=1+1', '+SUM(A1)', '-2+cmd|x!A0', 'a\t=1+1'])('the cell %j is kept from running', async (text) =>
  expect(await copied(`select '${text}'`, 1)).toMatch(/^"/),
);

test('a range keeps phone numbers as they are, and guards what a spreadsheet would compute', async () => {
  expect(await copied("select '+44 20 7946', '+44-20'", 2)).toBe(`+44 20 7946\t"'+44-20"`);
});

test.each([
  ['NULL', 3],
  ['null', 3],
  ['l', 1],
])('a search for %j finds %i rows', async (search, rowCount) => {
  const id = await resultOf("select stack(4, 1, 'a', null, 'b', 3, null, 4, 'annulled')");
  expect(await results.arrange(id, { search, filters: [], sort: [] })).toMatchObject({ rowCount });
});
