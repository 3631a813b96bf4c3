import { callName, type Metastore, qualifiedName, type Table } from '../../engine/catalog.ts';
import type { SessionState } from '../../engine/running.ts';
import type { Mention, NameMention, Place, Use } from './mention.ts';
import type { Need } from './need.ts';
import { pathMention } from './path-mentions.ts';
import { mentionsIn, placeOf } from './read-script.ts';
import { wordMentions } from './statement-mentions.ts';

export const AVRO_SCHEMA_URL = 'avro.schema.url';

/** Whether a script makes something before it has any need of it. IF NOT EXISTS counts if rows follow. */
export function isMadeBy(uses: readonly Use[]): boolean {
  const first = uses.find((use) => use !== 'drops');
  return first === 'creates' || (first === 'ensures' && (uses[0] === 'drops' || uses.includes('fills')));
}

export interface Definitions {
  /** The script's own mentions, each followed by those in the view, macro or table that it names. */
  readonly mentions: readonly Mention[];
  readonly tables: ReadonlyMap<string, { readonly table: Table; readonly uses: readonly Use[] }>;
  readonly functions: readonly Need[];
}

/** Finds the tables and functions that mentions name, and those that these name in turn. */
export function findDefinitions(
  written: readonly Mention[],
  metastore: Metastore,
  session: SessionState,
): Definitions {
  const mentions: Mention[] = [];
  const tables = new Map<string, { table: Table; uses: Use[] }>();
  const functions = new Map<string, { found: NonNullable<Need['function']>; uses: Use[] }>();
  const isFirstNeed = (uses: readonly Use[], use: Use): boolean =>
    use !== 'creates' && use !== 'drops' && uses.every((earlier) => earlier === 'drops');

  function follow(mention: Mention): void {
    mentions.push(mention);
    if (mention.kind === 'table') followTable(mention);
    if (mention.kind === 'function') followFunction(mention);
  }

  function followTable({ database, name, use }: NameMention): void {
    const table = metastore.findTable(database, name);
    if (!table) return;
    const known = tables.get(qualifiedName(table)) ?? { table, uses: [] };
    tables.set(qualifiedName(table), known);
    const isNew = isFirstNeed(known.uses, use);
    known.uses.push(use);
    if (isNew) mentionsInTable(table, placeOf(session)).forEach(follow);
  }

  function followFunction({ database, name, use }: NameMention): void {
    const temporary = session.userFunctions.get(name) ?? session.functions.get(name);
    const home = metastore.findDatabase(database);
    const definition = temporary ?? home?.userFunctions?.get(name) ?? home?.functions?.get(name);
    if (definition === undefined) return;
    const found = { database: temporary === undefined ? database : undefined, name, definition };
    const id = `function:${found.database ?? ''}.${name}`;
    const known = functions.get(id) ?? { found, uses: [] };
    functions.set(id, known);
    const isNew = isFirstNeed(known.uses, use);
    known.uses.push(use);
    if (isNew && typeof definition !== 'string' && definition.language === 'hiveql')
      for (const caller of new Set([database, session.database]))
        wordMentions(definition.body, 'function', { database: caller }).forEach(follow);
  }

  written.forEach(follow);
  return {
    mentions,
    tables,
    functions: Array.from(functions, ([id, { found, uses }]) => ({
      id,
      kind: 'function',
      name: callName(found, session.database),
      status: isMadeBy(uses) ? 'made' : 'needed',
      function: found,
    })),
  };
}

/** In a view's query, in DEFAULT and CHECK, and in the address of an Avro schema. */
function mentionsInTable(
  { database, view, constraints = [], properties, storage }: Table,
  place: Place,
): Mention[] {
  const schema = properties.get(AVRO_SCHEMA_URL) ?? storage.serdeProperties.get(AVRO_SCHEMA_URL);
  const span = { start: 0, end: 0 };
  return [
    ...(view ? mentionsIn(view.query, { ...place, database: view.database }).mentions : []),
    ...constraints.flatMap((each) =>
      'expression' in each ? wordMentions(each.expression, 'function', { database }) : [],
    ),
    ...(schema ? pathMention({ value: schema, span }, place.home, { use: 'reads', form: 'string' }) : []),
  ];
}
