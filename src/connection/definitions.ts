import { needsBackticks, quoteName, quoteText } from '../engine/language.ts';
import { type Field, typeName } from '../engine/values.ts';

/*
 * The parts of statements that forms write. Hive fills in `${variables}` before it parses, inside quotes too, so
 * users' text has to be kept from looking like one.
 */

/** A name, in backticks only if it needs them. */
export function nameReference(name: string): string {
  if (name.includes('${')) throw new Error(`A name cannot hold \${, as ${name} does.`);
  return needsBackticks(name) ? quoteName(name) : name;
}

export function tableReference(database: string | undefined, table: string): string {
  return `${database === undefined ? '' : `${nameReference(database)}.`}${nameReference(table)}`;
}

export function textLiteral(text: string): string {
  return quoteText(text).replaceAll('${', '\\u0024{');
}

export function columnDefinition({ name, type, comment }: Field): string {
  const written = typeName(type, nameReference);
  const head = `${nameReference(name)} ${written.includes('<') ? written : written.toUpperCase()}`;
  return comment ? `${head} COMMENT ${textLiteral(comment)}` : head;
}

export function columnList(columns: readonly Field[]): string {
  return `(\n${columns.map((column) => `  ${columnDefinition(column)}`).join(',\n')}\n)`;
}
