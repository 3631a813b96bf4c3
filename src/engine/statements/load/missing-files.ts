import { isLocal, isWithin, LOCAL_ROOT, nameOf, parentOf, qualifiedPath } from '../../hdfs/path.ts';
import { isInTrash } from '../../hdfs/trash.ts';
import type { FileStatus } from '../../hdfs/volume.ts';
import { qualifiedName, type Table } from '../../metastore/model.ts';
import type { Load } from '../../syntax/tree/write.ts';
import { type Fix, type HiveError, type HiveErrorDetails, semanticError } from '../../types/error.ts';
import { nearestName } from '../../types/nearest-name.ts';
import type { StatementContext } from '../context.ts';
import { quoteText } from '../../syntax/quote.ts';

/** Hive's error for a path with no files, and our best guess at where the file is. */
export function nothingToLoad(
  statement: Load,
  path: string,
  table: Table,
  context: StatementContext,
): HiveError {
  const { value, span } = statement.path;
  return semanticError(`Invalid path ''${value}'': No files matching path ${qualifiedPath(path)}`, {
    span,
    text: context.text,
    ...(lostBackslashes(statement, table, context) ?? whereItIs(statement, path, table, context)),
  });
}

/** A Windows path whose backslashes are not doubled. The file is looked for as if they were slashes. */
function lostBackslashes(
  statement: Load,
  table: Table,
  context: StatementContext,
): HiveErrorDetails | undefined {
  const { hdfs, text } = context;
  const { span } = statement.path;
  const written = text.slice(span.start + 1, span.end - 1);
  if (!/\\[^'"]/.test(written.replaceAll('\\\\', ''))) return undefined;
  const value = written.replace(/\\+/g, '/').replace(/^[a-z]:/i, '/$&');
  const path = statement.local ? hdfs.resolveLocal(value) : hdfs.resolve(value);
  const meant = { ...statement, path: { ...statement.path, value } };
  const [file] = hdfs.glob(path);
  const { explanation = '', fix } = file
    ? { fix: loadInstead(statement, { ...file, path }, context) }
    : whereItIs(meant, path, table, context);
  return {
    explanation:
      `In a string a backslash starts an escape, so those of this path are lost. Write / between folders, on Windows too. ${explanation}`.trim(),
    fix,
  };
}

function whereItIs(statement: Load, path: string, table: Table, context: StatementContext): HiveErrorDetails {
  const { hdfs } = context;
  if (hdfs.stat(path)?.kind === 'file') {
    return { explanation: 'Hive passes over files whose names start with _ or a dot. Rename the file.' };
  }
  if (hdfs.stat(path)) {
    return {
      explanation:
        'The folder is empty. LOAD without LOCAL moves files, so an earlier LOAD may have emptied it.',
    };
  }
  const candidates = lookalikes(statement, path, context);
  const loaded = candidates.find((candidate) => isWithin(candidate.path, table.storage.location));
  const file = (isLocal(path) ? undefined : loaded) ?? candidates[0];
  if (!file) {
    const place = isLocal(path) ? 'on the local disk' : 'in HDFS';
    return { explanation: `There is no such file ${place}. Upload it in Files View.` };
  }
  if (isInTrash(file.path)) {
    return {
      explanation: `There is a ${file.name} in the trash, at ${file.path}. Restore it in Files View, or load it from there.`,
      fix: loadInstead(statement, file, context),
    };
  }
  const owner = context.metastore
    .allTables()
    .find(({ kind, storage }) => kind !== 'view' && isWithin(file.path, storage.location));
  if (owner) {
    const cause = isLocal(path)
      ? 'There is no such file on the local disk.'
      : 'LOAD moves a file, so it works only once.';
    return {
      explanation: `${cause} ${file.name} is now at ${file.path}, in the table ${qualifiedName(owner)}.`,
    };
  }
  const fix = loadInstead(statement, file, context);
  if (isLocal(file.path) === isLocal(path)) return { explanation: `Did you mean ${file.path}?`, fix };
  return {
    explanation: isLocal(path)
      ? `LOCAL means the local disk, but ${file.path} is in HDFS. Leave out LOCAL.`
      : `Without LOCAL the path is in HDFS, but ${file.path} is on the local disk. Write LOAD DATA LOCAL INPATH.`,
    fix,
  };
}

/** Files that the user may have meant, the likeliest first. */
function lookalikes(statement: Load, path: string, { hdfs, host }: StatementContext): FileStatus[] {
  const written = statement.path.value.replace(/^[a-z]+:(\/\/[^/]*)?/i, '') || '/';
  const otherDisk = hdfs.glob(isLocal(path) ? hdfs.resolve(written) : hdfs.resolveLocal(written));
  // A real disk is too large to search.
  const everything = [...hdfs.walk('/'), ...(host.localDisk ? [] : hdfs.walk(LOCAL_ROOT))];
  const name = path.split(/[/\\]/).at(-1)!.toLowerCase();
  const distance = (file: FileStatus): number =>
    isInTrash(file.path) ? 2 : Number(isLocal(file.path) !== isLocal(path));
  const namesakes = everything
    .filter((file) => file.name.toLowerCase() === name)
    .sort((a, b) => distance(a) - distance(b));
  const neighbours = hdfs.stat(parentOf(path)) ? hdfs.list(parentOf(path)) : [];
  const nearest = nearestName(
    nameOf(path),
    neighbours.map((file) => file.name),
  );
  return [...otherDisk, ...namesakes, ...neighbours.filter((file) => file.name === nearest)];
}

function loadInstead(statement: Load, { path }: FileStatus, { text }: StatementContext): Fix {
  const source = isLocal(path)
    ? `LOCAL INPATH ${quoteText(path.slice(LOCAL_ROOT.length - 1))}`
    : `INPATH ${quoteText(path)}`;
  const span = { start: statement.span.start, end: statement.path.span.end };
  const words = /^load\s+data/i.exec(text.slice(span.start))?.[0] ?? 'LOAD DATA';
  return { kind: 'edit', label: `Load ${path}`, span, text: `${words} ${source}` };
}
