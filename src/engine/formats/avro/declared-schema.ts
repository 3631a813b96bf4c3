import type { Hdfs } from '../../hdfs/hdfs.ts';
import { executionError } from '../../types/error.ts';
import { decodeFile } from '../../types/file-text.ts';
import type { FileLayout } from '../format.ts';

const LITERAL_KEY = 'avro.schema.literal';
const URL_KEY = 'avro.schema.url';

function declared({ properties }: FileLayout, key: string): string | undefined {
  const value = properties.get(key);
  return value === 'none' ? undefined : value;
}

/** The text of the table's own Avro schema, if it has one. */
export function schemaLiteralOf(layout: FileLayout): string | undefined {
  return declared(layout, LITERAL_KEY);
}

/** Puts the file that `avro.schema.url` names into the layout, since a format sees no file but its own. */
export async function withSchemaFile(layout: FileLayout, hdfs: Hdfs): Promise<FileLayout> {
  const url = declared(layout, URL_KEY);
  if (url === undefined || schemaLiteralOf(layout) !== undefined) return layout;
  if (hdfs.stat(url)?.kind !== 'file') {
    throw executionError(`AvroSerdeException Unable to read schema from given path: ${url}`, {
      explanation: `${URL_KEY} must name a file in HDFS, or on the local disk after file://.`,
    });
  }
  const text = decodeFile(await hdfs.readFile(url), url).trim();
  return { ...layout, properties: new Map(layout.properties).set(LITERAL_KEY, text) };
}
