import { expect, test } from 'vitest';
import { localConnection } from '../../connection/local/local-connection.ts';
import { MAIN_SESSION } from '../../connection/queries.ts';
import { openWorkspace } from '../../node/index.ts';
import { createStatement, draftOf, newDraft } from './draft.ts';
import { tryDraft } from './trial.ts';

const connection = await localConnection(await openWorkspace());

test.each(["return `$${text}'\\\\;` // a 'price'", 'return `${text}` + /\\d+$/.source; // $'])(
  'stores the code just as it was typed: %s',
  async (body) => {
    await connection.queries.execute(MAIN_SESSION, 'SET hivevar:text=wrong');
    const statement = createStatement({ ...newDraft('default'), name: 'price', body }, true);
    expect((await connection.queries.execute(MAIN_SESSION, statement)).failure).toBeUndefined();
    expect(draftOf((await connection.catalog.listFunctions())[0]!).body).toBe(body);
  },
);

test('tries a draft without keeping it', async () => {
  const before = await connection.catalog.listFunctions();
  const parameters = [
    { name: 'text', type: 'string' },
    { name: 'n', type: 'int' },
  ];
  const trial = await tryDraft(connection, { ...newDraft('default'), parameters }, ["it's ${so}", 'x']);
  expect(trial).toEqual({ args: ["it's ${so}", null], value: "${so} it's" });
  expect(await connection.catalog.listFunctions()).toEqual(before);
});
