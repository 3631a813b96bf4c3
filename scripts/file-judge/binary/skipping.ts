/** Skipping by the statistics that another program wrote must lose no row. */

import type { Session } from '../../../src/node/index.ts';

/** So many of a column's least values are sought, and as many of its greatest. */
const SOUGHT = 3;

function quoted(text: string): string {
  return `'${text.replace(/[\\']/g, '\\$&')}'`;
}

export async function faultOfSkipping(
  session: Session,
  table: string,
  columns: readonly { readonly name: string; readonly type: string }[],
): Promise<string | undefined> {
  const cellsOf = async (sql: string): Promise<string[]> =>
    (await (await session.execute(sql)).textRows()).flat().map(String);
  for (const { name, type } of columns.filter((each) => !/<|binary/.test(each.type))) {
    const column = `\`${name}\``;
    const conditions = [`${column} is null`, `${column} is not null`];
    for (const [order, operator] of [
      ['asc', '<='],
      ['desc', '>='],
    ]) {
      const values = await cellsOf(
        `select distinct ${column} from ${table} where ${column} is not null order by ${column} ${order} limit ${SOUGHT}`,
      );
      conditions.push(...values.map((value) => `${column} ${operator} cast(${quoted(value)} as ${type})`));
    }
    // Without a WHERE, nothing is skipped.
    const expected = await cellsOf(
      `select ${conditions.map((each) => `count(if(${each}, 1, null))`).join()} from ${table}`,
    );
    for (const [at, condition] of conditions.entries()) {
      const [count] = await cellsOf(`select count(*) from ${table} where ${condition}`);
      if (count !== expected[at]) return `${table}: ${count} rows where ${condition}, not ${expected[at]}`;
    }
  }
  return undefined;
}
