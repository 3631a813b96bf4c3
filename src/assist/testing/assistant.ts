import { localConnection } from '../../connection/local/local-connection.ts';
import { MAIN_SESSION } from '../../connection/queries.ts';
import { splitScript } from '../../engine/language.ts';
import { openWorkspace } from '../../node/index.ts';
import { Assistant } from '../assistant.ts';
import type { Edit } from '../problem.ts';

const SHOP = `
  create table orders (id int, customer_id int, total decimal(8,2), \`date\` date, items array<struct<sku:string,price:double>>)
    partitioned by (region string);
  create table customers (id int comment 'From the till', name string, address struct<city:string,geo:struct<lat:double,lon:double>>);
  create database archive;
  create table archive.old_orders (id int, note string);
  create temporary macro vat(net double, rate decimal(4,2)) net * rate`;

/** An assistant for a small shop, on a real connection. */
export async function openAssistant(script = SHOP) {
  const workspace = await openWorkspace();
  await workspace.writeFile('/user/maria_dev/in/a.csv', '1');
  await workspace.writeFile('file:///data/b.csv', '1');
  const connection = await localConnection(workspace);
  for (const { text } of splitScript(script)) {
    const { failure } = await connection.queries.execute(MAIN_SESSION, text);
    if (failure) throw new Error(failure.headline);
  }
  const assistant = new Assistant(await connection.catalog.snapshot(), {
    listFiles: (directory) => connection.files.list(directory).catch(() => []),
    yieldToHost: async () => {},
  });
  return { assistant, connection };
}

/** The script and the offset of its `‸`. */
export function atCaret(marked: string) {
  return [{ text: marked.replace('‸', '') }, marked.indexOf('‸')] as const;
}

export function applied(text: string, edits: readonly Edit[]) {
  return edits.reduceRight(
    (result, edit) => result.slice(0, edit.start) + edit.text + result.slice(edit.end),
    text,
  );
}
