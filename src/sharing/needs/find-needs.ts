import type { ShareRequest, SharedDocument } from '../../connection/sharing.ts';
import { callName, type Table, TIME_ZONE } from '../../engine/catalog.ts';
import { type FileStatus, joinPath } from '../../engine/file-system.ts';
import { DEFAULT_DATABASE, DEFAULT_USER, isUserVariable, type SessionState } from '../../engine/running.ts';
import { bareName, hidePasswords, isSecret, variablesIn } from '../passwords.ts';
import { scriptsOf } from '../scripts.ts';
import type { Source } from '../source.ts';
import { databaseFolder, warehouseOf } from '../warehouse.ts';
import { type Definitions, findDefinitions, isMadeBy } from './definitions.ts';
import { filesOfTable, matchesOf, NamedFiles, treeAt } from './files.ts';
import type { Mention, Use } from './mention.ts';
import type { Need } from './need.ts';
import { pathMention } from './path-mentions.ts';
import { placeOf, readScript } from './read-script.ts';

export interface Needs {
  /** Without its passwords, and in the database where it has to start. */
  readonly document: SharedDocument;
  readonly needs: readonly Need[];
  /** Those that the script uses and does not make. */
  readonly databases: readonly string[];
  /** Empty folders that it writes into. */
  readonly folders: readonly FileStatus[];
  /** By path: the text of each sourced file that had a password, without it. */
  readonly hiddenFiles: ReadonlyMap<string, string>;
}

/** All that a script needs to give the reader the answer that it gave the sender. */
export async function findNeeds({ document, isOnCluster }: ShareRequest, source: Source): Promise<Needs> {
  const { hdfs, metastore } = source;
  // The reader's computer may be in another time zone.
  const settings = new Map(source.session.settings).set(TIME_ZONE, source.timeZone);
  const session = { ...source.session, database: document.database, settings };
  const { text, secretVariables } = hidePasswords(document.text);
  const { statements, sourced } = await readScript(scriptsOf(document), document, session, async (path) =>
    !isOnCluster && hdfs.stat(path)?.kind === 'file' ? hdfs.readFile(path) : undefined,
  );
  const written = statements.flatMap(({ mentions }) => mentions);
  // The script's USE has moved the worksheet to a database that the reader does not have yet.
  if (document.database !== DEFAULT_DATABASE && isMadeBy(usesOfDatabase(document.database, written)))
    return findNeeds({ document: { ...document, database: DEFAULT_DATABASE }, isOnCluster }, source);

  const hidden = Array.from(sourced, ([path, script]) => ({ path, script, ...hidePasswords(script) }));
  const secrets = new Set(
    [secretVariables, ...hidden.map((file) => file.secretVariables)].flatMap((names) => [...names]),
  );
  const values = valueNeeds(
    document,
    [...scriptsOf(document), ...sourced.values()],
    secrets,
    isOnCluster ? undefined : session,
  );
  const shared = {
    document: { ...document, text },
    hiddenFiles: new Map(
      hidden.filter((file) => file.text !== file.script).map((file) => [file.path, file.text]),
    ),
  };
  if (isOnCluster) return { ...shared, needs: values, databases: [document.database], folders: [] };

  const definitions = findDefinitions(written, metastore, session);
  const files = new NamedFiles(definitions, metastore, hdfs);
  for (const folder of waitingFolders(written, { ...source, session })) files.addFolder(folder);
  const tables = [...definitions.tables].map(([name, known]) =>
    tableNeed(name, known, files, { ...source, session }),
  );
  const covered = tables.flatMap((need) =>
    need.status === 'needed' ? need.files!.map(({ path }) => path) : [],
  );
  const named = definitions.mentions.flatMap((mention) =>
    mention.kind === 'database' ? mention.database : [],
  );
  return {
    ...shared,
    needs: [
      ...tables,
      ...files.needs(new Set(covered)),
      ...resourceNeeds(definitions, source),
      ...definitions.functions,
      ...values,
    ],
    databases: [...new Set([document.database, ...named])].filter(
      (name) => metastore.findDatabase(name) && !isMadeBy(usesOfDatabase(name, written)),
    ),
    folders: files.folders,
  };
}

function usesOfDatabase(name: string, mentions: readonly Mention[]): Use[] {
  return mentions.flatMap((mention) =>
    mention.kind === 'database' && mention.database === name ? mention.use : [],
  );
}

/** The folders with files in them that tables will take over, when the script has made those. */
function waitingFolders(mentions: readonly Mention[], { metastore, hdfs, session }: Source): string[] {
  return mentions.flatMap((mention) => {
    if (mention.kind !== 'table' || (mention.use !== 'creates' && mention.use !== 'ensures')) return [];
    const { database, name } = mention;
    if (metastore.findTable(database, name)) return [];
    const home = metastore.findDatabase(database);
    const usual = databaseFolder(database, home?.location, warehouseOf(session.settings, hdfs));
    return [usual, home?.managedLocation]
      .flatMap((parent) => (parent ? joinPath(parent, name) : []))
      .filter((path) => treeAt(path, hdfs).length > 1);
  });
}

function tableNeed(
  name: string,
  { table, uses }: { readonly table: Table; readonly uses: readonly Use[] },
  named: NamedFiles,
  { metastore, hdfs, session }: Source,
): Need {
  // The script makes the table, but its rows came another way, such as by Upload.
  const isFilledElsewhere = !uses.includes('fills') && !(uses[0] === 'drops' && table.kind === 'managed');
  const hasOwnPartitions =
    isFilledElsewhere && !uses.includes('registers') && metastore.partitions(table).length > 0;
  const isMade = isMadeBy(uses) && !hasOwnPartitions;
  const files = filesOfTable(table, metastore, hdfs);
  if (isMade && isFilledElsewhere && !table.temporary && files.length > 1)
    named.addFolder(table.storage.location);
  return {
    id: `table:${name}`,
    kind: table.kind === 'view' ? 'view' : 'table',
    name: callName(table, session.database),
    status: isMade ? 'made' : 'needed',
    table,
    files,
  };
}

/** A TRANSFORM sees every file that the session has added, whichever worksheet did that. */
function resourceNeeds({ mentions }: Definitions, { hdfs, session }: Source): Need[] {
  if (!mentions.some(({ kind }) => kind === 'transform')) return [];
  const named = new Set(mentions.flatMap((mention) => (mention.kind === 'path' ? mention.path : [])));
  const span = { start: 0, end: 0 };
  return session.resources
    .filter(({ type }) => type === 'file')
    .flatMap(({ path: value }) =>
      pathMention({ value, span }, placeOf(session).localHome, { use: 'reads', form: 'word' }),
    )
    .filter(({ path }) => !named.has(path))
    .flatMap(({ path }) => matchesOf(path, hdfs).filter(({ kind }) => kind === 'file'))
    .map((file) => ({
      id: `path:${file.path}`,
      kind: 'file',
      name: file.path,
      status: 'needed',
      files: [file],
      resource: file.path,
    }));
}

/** The settings that differ from their defaults, and the variables that the texts use. */
function valueNeeds(
  document: SharedDocument,
  texts: readonly string[],
  secrets: ReadonlySet<string>,
  session: SessionState | undefined,
): Need[] {
  const own = new Map(document.variables);
  const settings = [...(session?.settings ?? [])].filter(([key]) => !own.has(`hiveconf:${key}`));
  const system = [...(session?.variables ?? [])].filter(([name]) => name.startsWith('system:'));
  const user = session && session.user !== DEFAULT_USER ? [['user.name', session.user] as const] : [];
  const used = new Set(['user.dir', ...texts.flatMap(variablesIn)]);
  for (const name of used)
    for (const [other, value] of [...own, ...settings, ...system])
      if (bareName(other) === name) for (const inner of variablesIn(value)) used.add(inner);

  const needOf = (kind: 'setting' | 'variable', [name, value]: readonly [string, string]): Need => {
    const need = { id: `${kind}:${name}`, kind, name };
    return isSecret(name, value) || secrets.has(bareName(name))
      ? { ...need, status: 'secret' }
      : { ...need, status: 'needed', value };
  };
  return [
    ...[...own, ...system]
      .filter(([name]) => used.has(bareName(name)))
      .map((each) => needOf('variable', each)),
    ...[...user, ...settings.filter(([key]) => !isUserVariable(key) || used.has(key))].map((each) =>
      needOf('setting', each),
    ),
  ];
}
