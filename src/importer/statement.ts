import { columnList, tableReference } from '../connection/definitions.ts';
import type { Field } from '../engine/values.ts';

/** ORC holds any value exactly, line breaks and the text `\N` included, which Hive's text files do not. */
export function tableStatement(table: string, fields: readonly Field[]): string {
  const dot = table.indexOf('.');
  const name = tableReference(dot < 0 ? undefined : table.slice(0, dot), table.slice(dot + 1));
  return `CREATE TABLE ${name} ${columnList(fields)}\nSTORED AS ORC\nTBLPROPERTIES ('orc.compress'='SNAPPY')`;
}
