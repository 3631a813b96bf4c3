import type { Relocation, SharedDocument } from '../../connection/sharing.ts';
import type { Database, Properties, Storage, Table } from '../../engine/catalog.ts';
import { parentOf } from '../../engine/file-system.ts';
import { DEFAULT_DATABASE, DEFAULT_USER, type Session, type Workspace } from '../../engine/running.ts';
import { newAction } from '../../engine/store.ts';
import { encodeUtf8 } from '../../engine/values.ts';
import type { Share, SharedEntry } from '../format/share.ts';
import { putFilesAndTables, withStagedContents } from '../install.ts';
import { AVRO_SCHEMA_URL } from '../needs/definitions.ts';
import type { Place } from '../needs/mention.ts';
import { pathMention } from '../needs/path-mentions.ts';
import { mentionsIn, placeOf, type ReadScript, readScript } from '../needs/read-script.ts';
import { wordMentions } from '../needs/statement-mentions.ts';
import { scriptsOf, withScripts } from '../scripts.ts';
import { type Source, sourceOf } from '../source.ts';
import { chooseMapping, type Mapping } from './mapping.ts';
import { rewrite, rewriteScript, sessionStatements } from './rewrite.ts';

interface Plan {
  readonly script: ReadScript;
  readonly mapping: Mapping;
  /** Where the sender's relative paths start. */
  readonly place: Place;
}

async function planFor(share: Share, own: Source): Promise<Plan> {
  const user = share.settings.get('user.name') ?? DEFAULT_USER;
  const session = { ...own.session, ...share.session, user, settings: share.settings };
  const script = await readScript(scriptsOf(share.document), share.document, session, async (path) => {
    const content = share.entries.find((entry) => entry.path === path)?.content;
    return content === undefined ? undefined : share.contents[content];
  });
  const mentions = script.statements.flatMap((statement) => statement.mentions);
  return { script, mapping: chooseMapping(share, mentions, own), place: placeOf(session) };
}

export async function planCopy(share: Share, own: Source): Promise<Relocation> {
  const { databases, folder } = (await planFor(share, own)).mapping;
  return { databases, folder };
}

/** Adds a share to a workspace that has work in it. The names are chosen in the transaction that takes them. */
export function keepCopy(
  share: Share,
  { repository, host }: Workspace,
  session: Session,
): Promise<SharedDocument> {
  return withStagedContents(
    repository,
    share.contents,
    async (transaction, staged) => {
      const source = sourceOf(session, transaction);
      const { hdfs, metastore } = source;
      const plan = await planFor(share, source);
      const { script, mapping, place } = plan;
      const own = placeOf(session.state);
      const isSameUser = own.home === place.home && own.localHome === place.localHome;
      const rewritten = (text: string, origin: number | string): string =>
        rewriteScript(
          text,
          script.statements.filter((statement) => statement.origin === origin),
          mapping,
          isSameUser,
        );

      for (const database of share.databases) {
        const present = metastore.findDatabase(mapping.database(database.name));
        const copy = copyOfDatabase(database, present, mapping);
        if (copy) metastore.putDatabase(copy);
        if (!present) hdfs.makeDirectory(copy!.location);
      }
      const tables = share.tables.map(({ table, partitions }) => ({
        table: copyOfTable(table, plan),
        partitions: partitions.map((partition) => ({
          ...partition,
          storage: copyOfStorage(partition.storage, plan),
        })),
      }));
      const entries = entriesToCopy(share).map((entry) => ({ ...entry, path: mapping.path(entry.path) }));
      for (const folder of new Set(entries.map(({ path }) => parentOf(path)))) hdfs.makeDirectory(folder);
      await putFilesAndTables({ entries, tables }, staged, transaction, host.clock);
      for (const [path, text] of script.sourced) {
        const changed = rewritten(text, path);
        if (changed !== text)
          await hdfs.writeFile(mapping.path(path), encodeUtf8(changed), { overwrite: true });
      }
      const opening = sessionStatements(share, mapping, source.timeZone);
      const document = withScripts(share.document, opening, scriptsOf(share.document).map(rewritten));
      return { ...document, database: mapping.database(document.database) };
    },
    newAction(`Keep a copy of ${share.document.title}`),
  );
}

/** The files and the empty folders, but for those of databases. The folders above them are made as needed. */
function entriesToCopy({ entries, databases }: Share): SharedEntry[] {
  const implied = new Set([
    ...entries.map(({ path }) => parentOf(path)),
    ...databases.map(({ location }) => location),
  ]);
  return entries.filter(({ path }) => !implied.has(path));
}

/** A database that the reader has only gains functions. Nothing if it gains none. */
function copyOfDatabase(
  database: Database,
  present: Database | undefined,
  mapping: Mapping,
): Database | undefined {
  const userFunctions = Array.from(database.userFunctions ?? [], ([name, definition]) => {
    const calls =
      definition.language === 'hiveql'
        ? wordMentions(definition.body, 'function', { database: database.name })
        : [];
    return [name, { ...definition, body: rewrite(definition.body, calls, mapping) }] as const;
  });
  if (present && userFunctions.length === 0 && !database.functions?.size) return undefined;
  const base = present ?? {
    ...database,
    name: mapping.database(database.name),
    location: mapping.databaseFolder(database.name),
    managedLocation: database.managedLocation && mapping.path(database.managedLocation),
    comment: database.name === DEFAULT_DATABASE ? undefined : database.comment,
  };
  return {
    ...base,
    userFunctions: new Map([...(present?.userFunctions ?? []), ...userFunctions]),
    functions: new Map([...(present?.functions ?? []), ...(database.functions ?? [])]),
  };
}

function copyOfProperties(properties: Properties, { mapping, place }: Plan): Properties {
  const value = properties.get(AVRO_SCHEMA_URL);
  const [schema] = value
    ? pathMention({ value, span: { start: 0, end: 0 } }, place.home, { use: 'reads', form: 'string' })
    : [];
  return schema && value !== 'none'
    ? new Map(properties).set(AVRO_SCHEMA_URL, mapping.path(schema.path))
    : properties;
}

function copyOfStorage(storage: Storage, plan: Plan): Storage {
  return {
    ...storage,
    location: storage.location && plan.mapping.path(storage.location),
    serdeProperties: copyOfProperties(storage.serdeProperties, plan),
  };
}

function copyOfTable(table: Table, plan: Plan): Table {
  const { mapping, place } = plan;
  const { view, constraints } = table;
  return {
    ...table,
    database: mapping.database(table.database),
    storage: copyOfStorage(table.storage, plan),
    properties: copyOfProperties(table.properties, plan),
    view: view && {
      ...view,
      database: mapping.database(view.database),
      query: rewrite(
        view.query,
        mentionsIn(view.query, { ...place, database: view.database }).mentions,
        mapping,
      ),
    },
    constraints: constraints?.map((constraint) =>
      constraint.kind === 'foreign-key'
        ? { ...constraint, parent: constraint.parent.replace(/^[^.]+/, mapping.database) }
        : constraint,
    ),
  };
}
