import { type Host, Workspace } from '../../../engine/running.ts';
import { MemoryStore } from '../../../engine/store.ts';
import { errorOf } from '../../failure.ts';
import { localConnection } from '../../local/local-connection.ts';
import { MAIN_SESSION } from '../../queries.ts';

/** A connection to an empty workspace, whose `query` gives a statement's result or rejects. */
export async function connect(host: Partial<Host> = {}) {
  const workspace = await Workspace.open({
    store: new MemoryStore(),
    clock: Date.now,
    yieldToHost: async () => {},
    ...host,
  });
  const connection = await localConnection(workspace);
  async function query(statement: string) {
    const { result, failure } = await connection.queries.execute(MAIN_SESSION, statement);
    if (failure) throw errorOf(failure);
    return result!;
  }
  return { ...connection, query };
}

/** A table of the numbers from 0 up to `count`, in the column `n`. */
export const numbers = (count: number) =>
  `(select posexplode(split(space(${count - 1}), ' ')) as (n, blank)) numbers`;
