import type { Metastore, Table } from '../../engine/catalog.ts';
import {
  type FileStatus,
  FileSystemError,
  type Hdfs,
  isInTrash,
  isWithin,
  joinPath,
  lineageOf,
  nameOf,
  parentOf,
  searchMatcher,
} from '../../engine/file-system.ts';
import { SCRATCH_ROOT } from '../../engine/running.ts';
import { type Definitions, isMadeBy } from './definitions.ts';
import type { PathMention } from './mention.ts';
import type { Need, SharedFile } from './need.ts';

const WRITTEN_BY_HIVE = /^(?:\d{6}|bucket)_\d+/;

const isPattern = (path: string): boolean => /[*?[{]/.test(path);
const isFile = ({ kind }: FileStatus): boolean => kind === 'file';

/** Nothing for a pattern that is not well formed. */
export function matchesOf(pattern: string, hdfs: Hdfs): FileStatus[] {
  try {
    return hdfs.glob(pattern);
  } catch (error) {
    if (error instanceof FileSystemError) return [];
    throw error;
  }
}

/** A path with all below it. The trash and other sessions' temporary tables are left out, unless it lies there. */
export function treeAt(path: string, hdfs: Hdfs): FileStatus[] {
  const top = hdfs.stat(path);
  if (top?.kind !== 'directory') return top ? [top] : [];
  const isAside = (each: string): boolean => isInTrash(each) || isWithin(each, SCRATCH_ROOT);
  return [top, ...[...hdfs.walk(path)].filter((status) => isAside(path) || !isAside(status.path))];
}

/** Those of its partitions too, wherever they lie. */
export function filesOfTable(table: Table, metastore: Metastore, hdfs: Hdfs): FileStatus[] {
  const { location } = table.storage;
  if (location === '') return [];
  const elsewhere = metastore
    .partitions(table)
    .map(({ storage }) => storage.location)
    .filter((path) => !isWithin(path, location));
  return [location, ...elsewhere].flatMap((path) => treeAt(path, hdfs));
}

/**
 * The files that a script's paths name, as they were before it ran: without those that it writes, and with those
 * that it has moved back where they came from.
 */
export class NamedFiles {
  /** Folders that the script writes into. They are shared empty. */
  readonly folders: readonly FileStatus[];
  readonly #receivers: FileStatus[] = [];
  readonly #needs = new Map<string, Need>();
  readonly #outputs = new Set<string>();
  readonly #madeFolders = new Set<string>();
  /** Where the files that are shared under their earlier paths lie now. */
  readonly #movedBack = new Set<string>();
  readonly #hdfs: Hdfs;
  readonly #metastore: Metastore;
  readonly #definitions: Definitions;

  constructor(definitions: Definitions, metastore: Metastore, hdfs: Hdfs) {
    this.#hdfs = hdfs;
    this.#metastore = metastore;
    this.#definitions = definitions;
    for (const mention of definitions.mentions) if (mention.kind === 'path') this.#take(mention);
    this.folders = this.#receivers.filter(({ path }) => !this.#isMade(path));
  }

  /** `covered` are the paths of what is shared with a table. */
  needs(covered: ReadonlySet<string>): Need[] {
    const added = this.#addedByScript();
    return [...this.#needs.values()].flatMap((need) => {
      const files = need.files?.filter(
        ({ path }) => !covered.has(path) && !this.#movedBack.has(path) && !added.has(path),
      );
      return files?.length === 0 ? [] : [{ ...need, files }];
    });
  }

  /** For a folder that no statement names, but that the script reads. */
  addFolder(path: string): void {
    this.#add(path, this.#withoutOutputs(treeAt(path, this.#hdfs)));
  }

  /** What INSERT and LOAD LOCAL have put into the script's own tables. At a LOCATION, the reader would get it twice. */
  #addedByScript(): Set<string> {
    const named = [...this.#needs.values()].flatMap(({ files = [] }) => files);
    const counts = new Map<string, number>();
    for (const { name } of named) counts.set(name, (counts.get(name) ?? 0) + 1);
    const isCopy = ({ name }: FileStatus): boolean => (counts.get(name.replace(/_copy_\d+/, '')) ?? 0) > 1;
    const filled = [...this.#definitions.tables.values()].filter(
      ({ uses }) => isMadeBy(uses) && uses.includes('fills'),
    );
    return new Set(
      filled.flatMap(({ table }) =>
        filesOfTable(table, this.#metastore, this.#hdfs)
          .filter(
            (file) =>
              file.modified >= table.created &&
              (WRITTEN_BY_HIVE.test(file.name) || (isFile(file) && isCopy(file))),
          )
          .map(({ path }) => path),
      ),
    );
  }

  #take(mention: PathMention): void {
    const { path, use } = mention;
    if (use === 'writes') this.#outputs.add(path);
    else if (use === 'makes-folder') this.#madeFolders.add(path);
    else if (use === 'receives') this.#receive(mention);
    else if (!this.#isOutput(path)) this.#read(mention);
  }

  #isOutput(path: string): boolean {
    return lineageOf(path).some((up) => this.#outputs.has(up));
  }

  #isMade(path: string): boolean {
    return this.#madeFolders.has(path) || this.#isOutput(path);
  }

  #withoutOutputs(files: readonly FileStatus[]): FileStatus[] {
    return files.filter(({ path }) => !this.#isMade(path));
  }

  #receive({ path, sources = [] }: PathMention): void {
    const target = this.#hdfs.stat(path);
    const found = sources.flatMap((source) => matchesOf(source, this.#hdfs));
    const names = [...found.map(({ name }) => name), ...sources.map(nameOf)];
    const copies = names.map((name) => joinPath(path, name));
    // A folder that was copied to a new name is a folder now too, but does not hold its namesake.
    const isNewName = found.length === 1 && !isFile(found[0]!) && !this.#hdfs.stat(copies[0]!);
    const isFolder = this.#madeFolders.has(path) || (target?.kind === 'directory' && !isNewName);
    for (const output of isFolder ? copies : [path]) this.#outputs.add(output);
    const folder = this.#hdfs.stat(isFolder ? path : parentOf(path));
    if (folder) this.#receivers.push(folder);
  }

  #read(mention: PathMention): void {
    const hdfs = this.#hdfs;
    const { path, use } = mention;
    const present = matchesOf(path, hdfs).flatMap((match) =>
      use === 'lists' && !isFile(match) ? [match, ...hdfs.list(match.path)] : treeAt(match.path, hdfs),
    );
    const isFed = [...this.#outputs].some((output) =>
      isWithin(output, isPattern(path) ? parentOf(path) : path),
    );
    const moved = present.some(isFile) || isFed ? [] : this.#movedFrom(mention, present.length > 0);
    for (const { origin } of moved) this.#movedBack.add(origin!);
    if (present.length + moved.length > 0) this.#add(path, [...this.#withoutOutputs(present), ...moved]);
    else if (!isFed && !this.#madeFolders.has(path))
      this.#needs.set(path, { id: `path:${path}`, kind: 'file', name: path, status: 'missing' });
  }

  #add(path: string, files: readonly SharedFile[]): void {
    const earlier = this.#needs.get(path)?.files ?? [];
    const all = [...new Map([...earlier, ...files].map((file) => [file.path, file])).values()];
    const kind = all.length === 1 && isFile(all[0]!) && all[0]!.path === path ? 'file' : 'folder';
    this.#needs.set(path, { id: `path:${path}`, kind, name: path, status: 'needed', files: all });
  }

  /** The files that an earlier run of this LOAD or `dfs -mv` took away, each under the path that it had. */
  #movedFrom({ path, movesTo }: PathMention, isFolder: boolean): SharedFile[] {
    const back = (file: FileStatus, to: string): SharedFile => ({ ...file, path: to, origin: file.path });
    if (typeof movesTo === 'string') {
      const moved = this.#hdfs.stat(joinPath(movesTo, nameOf(path))) ?? this.#hdfs.stat(movesTo);
      if (!moved || isFolder || isPattern(path) || (moved.path === movesTo && !isFile(moved))) return [];
      return treeAt(moved.path, this.#hdfs).map((file) =>
        back(file, path + file.path.slice(moved.path.length)),
      );
    }
    const known = movesTo && this.#definitions.tables.get(`${movesTo.database}.${movesTo.name}`);
    // A table that is shared has the file already.
    if (!known || !isMadeBy(known.uses)) return [];
    const partition = movesTo.partition.split('/').filter(Boolean);
    const loaded = filesOfTable(known.table, this.#metastore, this.#hdfs).filter(
      (file) =>
        isFile(file) &&
        !this.#movedBack.has(file.path) &&
        partition.every((name) => file.path.includes(`/${name}/`)),
    );
    if (isFolder) {
      // Nothing tells a folder's files from others, unless no other statement fills the place.
      const isSole = partition.length > 0 || known.uses.filter((use) => use === 'fills').length === 1;
      return isSole ? loaded.map((file) => back(file, joinPath(path, file.name))) : [];
    }
    if (isPattern(parentOf(path))) return [];
    const matches = isPattern(path) ? searchMatcher(nameOf(path)) : (name: string) => name === nameOf(path);
    return loaded
      .filter(({ name }) => matches(name))
      .map((file) => back(file, joinPath(parentOf(path), file.name)));
  }
}
