import { expect, it } from 'vitest';
import { openWorkspace } from '../../../node/index.ts';
import { contribFunctions } from './contrib.ts';

const OWN = 'org.apache.hadoop.hive.ql.udf';
const CONTRIB = 'org.apache.hadoop.hive.contrib';

async function answer(name: string, className: string, query: string) {
  const session = await (await openWorkspace()).openSession();
  await session.execute(`create temporary function ${name} as '${className}'`);
  return (await session.execute(query)).textRows();
}

it.each([
  [`${OWN}.generic.GenericUDFUpper`, "select f('a')", [['A']]],
  [`${OWN}.UDFJson`, `select f('{"a":1}', '$.a')`, [['1']]],
  [`${OWN}.generic.GenericUDTFExplode`, 'select f(array(1, 2))', [['1'], ['2']]],
  [`${OWN}.generic.GenericUDAFAverage`, 'select f(x) from (select explode(array(1, 2)) x) t', [['1.5']]],
  [
    `${CONTRIB}.udf.UDFRowSequence`,
    'select f() from (select explode(array(7, 7, 7)) x) t',
    [['1'], ['2'], ['3']],
  ],
])('calls %s by a new name', async (className, query, rows) => {
  expect(await answer('f', className, query)).toEqual(rows);
});

it.each([...contribFunctions])('gives the example of %s', async (className, { name, example }) => {
  const rows = await answer('f', `${CONTRIB}.udf.${className}`, example.query.replace(`${name}(`, 'f('));
  expect(rows.map((row) => row.join('\t')).join('\n')).toBe(example.result);
});
