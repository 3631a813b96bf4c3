import type { LocalConnection } from '../../../connection/connection.ts';
import type { Variables } from '../../../connection/queries.ts';
import { Shelf } from '../../../connection/shelf.ts';
import { DEFAULT_DATABASE } from '../../../engine/running.ts';
import { newId } from '../../workbench/ids.ts';
import { OpenDocuments, type TabHost, type TitledDocument } from '../../workbench/open-documents.ts';

export interface Worksheet extends TitledDocument {
  readonly text: string;
  /** Where it runs in this browser. */
  readonly database: string;
  /** Where it runs on a cluster, which has other databases. Without it, that is the database of the login. */
  readonly clusterDatabase?: string;
  /** What the user has typed in the form of `${variables}`, and what the worksheet's SET statements have given. */
  readonly variables: Variables;
}

/** The editor has one kind of line end in a text, and its offsets must be the worksheet's. */
export function withEvenLineEnds(text: string): string {
  return /\r(?!\n)|(?<!\r)\n/.test(text) ? text.replace(/\r\n?/g, '\n') : text;
}

function blankWorksheet(others: readonly Worksheet[]): Worksheet {
  const numbers = others.map(({ title }) => Number(/^Worksheet(\d+)$/.exec(title)?.[1] ?? 0));
  const title = `Worksheet${Math.max(0, ...numbers) + 1}`;
  return { id: newId(), title, text: '', database: DEFAULT_DATABASE, variables: [] };
}

export function openWorksheets(
  connection: LocalConnection,
  host: TabHost<Worksheet>,
): OpenDocuments<Worksheet> {
  /** Version 1 had one database for all worksheets, and kept its name here. */
  const sharedDatabase = async (): Promise<string> =>
    (await new Shelf<string>(connection, 'session').get('database'))?.value ?? DEFAULT_DATABASE;
  return new OpenDocuments<Worksheet>(
    new Shelf(connection, 'worksheets'),
    {
      blank: blankWorksheet,
      isBlank: ({ text }) => text.trim() === '',
      upgrade: async (stored) => ({
        ...stored,
        text: withEvenLineEnds(stored.text),
        database: stored.database ?? (await sharedDatabase()),
      }),
    },
    host,
  );
}
