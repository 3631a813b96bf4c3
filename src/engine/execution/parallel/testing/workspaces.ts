import { openWorkspace } from '../../../../node/index.ts';

/** A workspace with the files in `/in`, after the statements of `setup`. `ask` gives all that a user sees of an answer. */
export async function workspaceWith(files, setup: string[], host = {}) {
  const workspace = await openWorkspace(host);
  const session = await workspace.openSession();
  for (const [name, content] of Object.entries<string | Uint8Array>(files))
    await workspace.writeFile(`/in/${name}`, content);
  for (const statement of setup) await session.execute(statement);
  const ask = (sql: string, options = {}) =>
    session.execute(sql, options).then(
      async (result) => ({ rows: await result.textRows(), notes: result.notes }),
      (error) => ({ error: error.message }),
    );
  return { workspace, session, ask };
}
