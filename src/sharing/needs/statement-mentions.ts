import { partitionName } from '../../engine/catalog.ts';
import type { Span } from '../../engine/errors.ts';
import { type Name, type QualifiedName, spanOf, type Statement, tokenize } from '../../engine/language.ts';
import type { Mention, NameMention, PathMention, Place, Use } from './mention.ts';
import { dfsMentions, pathMention, spannedWords } from './path-mentions.ts';

/** The fields of the syntax tree in which a `QualifiedName` is a table's. */
const TABLE_FIELDS = new Set(['table', 'view', 'like', 'parent', 'to', 'from']);
const AVRO_SCHEMA = /(['"])avro\.schema\.url\1\s*=\s*((['"])(.*?)\3)/dg;

type Node = Record<string, unknown>;

/** Every object of a syntax tree, with the name of the field that holds it. */
function nodesOf(tree: object): [field: string, node: Node][] {
  const nodes: [string, Node][] = [['', tree as Node]];
  for (const [holder, node] of nodes) {
    for (const [field, child] of Object.entries(node))
      if (typeof child === 'object' && child !== null && field !== 'span')
        nodes.push([Array.isArray(node) ? holder : field, child as Node]);
  }
  return nodes.filter(([, node]) => !Array.isArray(node));
}

function databaseMention({ text, span }: Name, use: Use = 'reads'): Mention {
  return { kind: 'database', database: text, use, span };
}

/** The `name` and `database.name` of a text, as calls, or else as tables. It need not parse. */
export function wordMentions(
  text: string,
  kind: NameMention['kind'],
  place: Pick<Place, 'database'>,
): Mention[] {
  const { tokens } = tokenize(text);
  const nameAt = (at: number): Name | undefined => {
    const token = tokens[at];
    if (!token || !/^(?:\w+$|`.)/.test(token.image)) return undefined;
    const written = token.image.replace(/^`|`$/g, '').replaceAll('``', '`');
    return { text: written.toLowerCase(), written, span: spanOf(token) };
  };
  return tokens.flatMap((_, at): Mention[] => {
    const name = nameAt(at);
    if (!name || (kind === 'function' && tokens[at + 1]?.image !== '(')) return [];
    const database = tokens[at - 1]?.image === '.' ? nameAt(at - 2) : undefined;
    const mention = {
      kind,
      database: database?.text ?? place.database,
      name: name.text,
      use: 'reads' as const,
    };
    return database ? [databaseMention(database), mention] : [mention];
  });
}

/** A stuck student's statement may not parse. Then any word may be a table, and any string after INPATH or LOCATION a path. */
export function guessedMentions(text: string, place: Place): Mention[] {
  const paths = [...text.matchAll(/\b(local\s+)?(?:inpath|location)\s*((['"])(.*?)\3)/dgi)].flatMap((match) =>
    pathMention({ value: match[4]!, span: spanAt(match, 2) }, match[1] ? place.localHome : place.home, {
      use: 'reads',
      form: 'string',
    }),
  );
  return [...wordMentions(text, 'table', place), ...wordMentions(text, 'function', place), ...paths];
}

function spanAt(match: RegExpExecArray, group: number): Span {
  const [start, end] = match.indices![group]!;
  return { start, end };
}

export function statementMentions(statement: Statement, text: string, place: Place): Mention[] {
  if (statement.kind === 'dfs') return dfsMentions(text, place);
  if (statement.kind === 'source' || statement.kind === 'resource') {
    if (statement.kind === 'resource' && (statement.action !== 'add' || statement.type === 'jar')) return [];
    const paths = statement.kind === 'source' ? [statement.path] : statement.paths;
    return spannedWords(text)
      .filter(({ value }, at) => at > 0 && paths.includes(value))
      .flatMap((word) => pathMention(word, place.localHome, { use: 'reads', form: 'word' }));
  }
  if (['set', 'shell', 'unsupported'].includes(statement.kind)) return [];
  const nodes = nodesOf(statement);
  return [
    ...ownMentions(statement, place),
    ...tableMentions(statement, nodes, place),
    ...wordMentions(text, 'function', place),
    ...pathsOf(statement.kind === 'explain' ? statement.statement : statement, nodes, text, place),
    ...(nodes.some(([field]) => field === 'transform') ? [{ kind: 'transform' as const }] : []),
  ];
}

function qualified(
  kind: NameMention['kind'],
  { database, name }: QualifiedName,
  uses: readonly Use[],
  place: Place,
): Mention[] {
  const mentions = uses.map((use) => ({
    kind,
    database: database?.text ?? place.database,
    name: name.text,
    use,
  }));
  return database ? [databaseMention(database), ...mentions] : mentions;
}

/** The database or the function that the statement is about. */
function ownMentions(statement: Statement, place: Place): Mention[] {
  switch (statement.kind) {
    case 'create-database':
      return [databaseMention(statement.name, statement.ifNotExists ? 'ensures' : 'creates')];
    case 'drop-database':
      return [databaseMention(statement.name, 'drops')];
    case 'alter-database':
    case 'describe-database':
    case 'show-create-database':
      return [databaseMention(statement.name)];
    case 'use':
    case 'show-tables':
    case 'show-views':
    case 'show-materialized-views':
    case 'show-table-extended':
      return statement.database ? [databaseMention(statement.database)] : [];
    case 'create-macro':
    case 'create-javascript-function':
    case 'create-function':
      return qualified('function', statement.name, ['creates'], place);
    case 'drop-function':
      return qualified('function', statement.name, ['drops'], place);
    case 'describe-function':
      return qualified('function', statement, ['reads'], place);
    default:
      return [];
  }
}

/** The tables that the statement does more with than read them. */
function targetsOf(statement: Statement): [QualifiedName | undefined, ...Use[]][] {
  const making = 'ifNotExists' in statement && statement.ifNotExists ? 'ensures' : 'creates';
  switch (statement.kind) {
    case 'create-table':
      return [statement.query ? [statement.table, making, 'fills'] : [statement.table, making]];
    case 'create-view':
    case 'create-materialized-view':
      return [[statement.view, making, 'fills']];
    case 'drop-table':
      return [[statement.table, 'drops']];
    case 'insert':
      return statement.branches.map(({ target }) => [
        target.kind === 'table' ? target.table : undefined,
        'fills',
      ]);
    case 'load':
    case 'merge':
      return [[statement.table, 'fills']];
    case 'import':
      return [[statement.table, 'ensures', 'fills']];
    case 'repair':
      return [[statement.table, 'registers']];
    case 'alter-table':
      if (statement.action.kind === 'rename') return [[statement.action.to, 'creates', 'fills']];
      return statement.action.kind === 'add-partitions' ? [[statement.table, 'registers']] : [];
    default:
      return [];
  }
}

function tableMentions(statement: Statement, nodes: [string, Node][], place: Place): Mention[] {
  const targets = new Map(targetsOf(statement).map(([table, ...uses]) => [table, uses]));
  // Where each WITH table's definition ends. After that, its name hides a stored table's.
  const withTables = new Map(
    nodes
      .flatMap(([, node]) => (node.kind === 'with' ? (node.tables as { name: Name; span: Span }[]) : []))
      .map(({ name, span }) => [name.text, span.end]),
  );
  const isHidden = ({ database, name }: QualifiedName): boolean =>
    !database && name.span.start >= (withTables.get(name.text) ?? Infinity);
  return nodes
    .filter(([field, node]) => TABLE_FIELDS.has(field) && 'name' in node && !('kind' in node))
    .map(([, node]) => node as unknown as QualifiedName)
    .filter((table) => targets.has(table) || !isHidden(table))
    .sort((first, second) => first.span.start - second.span.start)
    .flatMap((table) => qualified('table', table, targets.get(table) ?? ['reads'], place));
}

function pathsOf(statement: Statement, nodes: [string, Node][], text: string, place: Place): PathMention[] {
  const schemas = [...text.matchAll(AVRO_SCHEMA)].flatMap((match) =>
    pathMention({ value: match[4]!, span: spanAt(match, 2) }, place.home, { use: 'reads', form: 'string' }),
  );
  const named = nodes.flatMap(([, node]) => {
    const { kind, local, path, location, managedLocation } = node as {
      kind?: string;
      local?: boolean;
    } & Partial<Record<'path' | 'location' | 'managedLocation', { value: string; span: Span }>>;
    const isOutput = kind === 'directory' || kind === 'export';
    const isDatabase = statement.kind === 'create-database' || statement.kind === 'alter-database';
    return [
      ...(path
        ? pathMention(path, local ? place.localHome : place.home, {
            use: isOutput ? 'writes' : 'reads',
            form: 'string',
            movesTo: statement.kind === 'load' && !local ? destinationOf(statement, place) : undefined,
          })
        : []),
      ...[location, managedLocation].flatMap((folder) =>
        folder
          ? pathMention(folder, place.home, { use: isDatabase ? 'makes-folder' : 'reads', form: 'string' })
          : [],
      ),
    ];
  });
  return [...schemas, ...named];
}

function destinationOf(
  { table, partition }: Statement & { kind: 'load' },
  place: Place,
): PathMention['movesTo'] {
  const entries = partition?.entries ?? [];
  const values = entries.map(({ value }) =>
    value?.kind === 'string' ? value.value : value?.kind === 'number' ? value.digits : null,
  );
  return {
    database: table.database?.text ?? place.database,
    name: table.name.text,
    partition: partitionName(
      entries.map(({ column }) => ({ name: column.text })),
      values,
    ),
  };
}
