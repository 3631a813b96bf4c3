import { FileSystemError } from '../hdfs/errors.ts';
import { homeDirectory, isLocal, isWithin, joinPath, parentOf, qualifiedPath } from '../hdfs/path.ts';
import { type DfsCommand, DfsFailure, type Disk, type Invocation, type Item } from './invocation.ts';

/** Hadoop's copies make no parents, and say which folder they miss. */
export function requireParent(call: Invocation, path: string, typed: string): void {
  const parent = parentOf(path);
  if (call.hdfs.stat(parent)?.kind === 'directory') return;
  throw new FileSystemError('not-found', typed, `\`${qualifiedPath(path)}'`);
}

interface Route {
  readonly from: Disk;
  readonly to: Disk;
}

/** Finds each source its exact new path: inside the destination if that is a directory. */
async function forEachTransfer(
  call: Invocation,
  { from, to }: Route,
  transfer: (source: Item, target: string) => Promise<unknown>,
): Promise<void> {
  const patterns = [...call.operands];
  const typed = patterns.length > 1 ? patterns.pop()! : '.';
  const sources: Item[] = [];
  await call.forEachItem(patterns, (item) => sources.push(item), from);
  if (sources.length === 0) return;
  const destination = call.resolve(typed, to);
  const existing = call.hdfs.stat(destination);
  const isDirectory = existing?.kind === 'directory';
  if (!isDirectory && sources.length > 1)
    throw new FileSystemError(existing ? 'not-a-directory' : 'not-found', typed);
  if (!existing && (typed.endsWith('/') || destination === homeDirectory(call.hdfs.user)))
    throw new FileSystemError('not-found', typed, `\`${qualifiedPath(destination)}'`);
  requireParent(call, destination, typed);

  await call.forEach(sources, (source) => {
    const target = isDirectory ? joinPath(destination, source.name) : destination;
    const shown = !isDirectory
      ? typed
      : typed === '.'
        ? source.name
        : typed.replace(/\/*$/, '/') + source.name;
    if (call.hdfs.stat(target) && !call.has('f')) throw new FileSystemError('exists', shown);
    if (isWithin(target, source.path)) {
      const reason = target === source.path ? 'are identical' : 'is a subdirectory of itself';
      throw new DfsFailure(`\`${source.shown}' to \`${shown}': ${reason}`);
    }
    return transfer(source, target);
  });
}

function copyAll(call: Invocation, route: Route, afterwards?: (source: Item) => void): Promise<void> {
  return forEachTransfer(call, route, async (source, target) => {
    await call.hdfs.copy(source.path, target, { overwrite: call.has('f') });
    if (call.has('p')) {
      for (const { path, mode, modified } of call.tree(source))
        call.hdfs.setAttributes(target + path.slice(source.path.length), { mode, modified });
    }
    afterwards?.(source);
  });
}

const put: DfsCommand = {
  names: ['put', 'copyFromLocal'],
  usage: '[-f] [-p] [-l] [-d] [-t <thread count>] <localsrc> ... <dst>',
  description: 'Copies from the local disk, or with - from the input, to HDFS. -f replaces what is there.',
  operands: [1],
  async run(call) {
    const [source, typed = '.'] = call.operands;
    if (source !== '-') return copyAll(call, { from: 'local', to: 'hdfs' });
    requireParent(call, call.resolve(typed), typed);
    await call.hdfs.writeFile(typed, call.input, { overwrite: call.has('f') });
  },
};

const moveFromLocal: DfsCommand = {
  names: ['moveFromLocal'],
  usage: '[-f] [-p] [-l] [-d] <localsrc> ... <dst>',
  description: 'Like -put, and then deletes the local file.',
  operands: [1],
  run: (call) =>
    copyAll(call, { from: 'local', to: 'hdfs' }, ({ path }) => call.hdfs.delete(path, { recursive: true })),
};

const get: DfsCommand = {
  names: ['get', 'copyToLocal'],
  usage: '[-f] [-p] [-crc] [-ignoreCrc] [-t <thread count>] <src> ... <localdst>',
  description: 'Copies from HDFS to the local disk.',
  operands: [1],
  run: (call) => copyAll(call, { from: 'hdfs', to: 'local' }),
};

const cp: DfsCommand = {
  names: ['cp'],
  usage: '[-f] [-p] [-d] [-t <thread count>] <src> ... <dst>',
  description: 'Copies files and folders.',
  operands: [2],
  run: (call) => copyAll(call, { from: 'hdfs', to: 'hdfs' }),
};

const mv: DfsCommand = {
  names: ['mv'],
  usage: '<src> ... <dst>',
  description: 'Moves or renames files and folders.',
  operands: [2],
  run: (call) =>
    forEachTransfer(call, { from: 'hdfs', to: 'hdfs' }, async ({ path, shown }, target) => {
      if (isLocal(path) !== isLocal(target))
        throw new DfsFailure(`\`${shown}': Does not match target filesystem`);
      call.hdfs.rename(path, target);
    }),
};

const getmerge: DfsCommand = {
  names: ['getmerge'],
  usage: '[-nl] [-skip-empty-file] <src> <localdst>',
  description: "Joins a folder's files into one local file. -nl ends each with a line break.",
  operands: [2],
  async run(call) {
    const files = call.operands
      .slice(0, -1)
      .flatMap((typed) => call.expand(typed))
      .flatMap((item) => (item.kind === 'file' ? [item] : call.children(item)))
      .filter(({ kind, size }) => kind === 'file' && (size > 0 || !call.has('skip-empty-file')));
    const target = call.resolve(call.operands.at(-1)!, 'local');
    const paths = files.map(({ path }) => path);
    if (call.hdfs.stat(target)?.size) call.hdfs.checkDisposable(target);
    if (call.has('nl')) {
      const blobs = await Promise.all(paths.map((path) => call.hdfs.open(path).blob()));
      await call.hdfs.writeFile(target, new Blob(blobs.flatMap((blob) => [blob, '\n'])), { overwrite: true });
    } else {
      await call.hdfs.concatenate(paths, target, { overwrite: true });
    }
    await call.hdfs.markDisposable(target);
  },
};

const appendToFile: DfsCommand = {
  names: ['appendToFile'],
  usage: '<localsrc> ... <dst>',
  description: 'Adds local files, or with - the input, to the end of a file.',
  operands: [2],
  run(call) {
    const { hdfs, operands } = call;
    const target = operands.at(-1)!;
    if (operands[0] === '-') return hdfs.append(target, call.input);
    const added = operands
      .slice(0, -1)
      .flatMap((typed) => call.expand(typed, 'local').map(({ path }) => path));
    return hdfs.concatenate(hdfs.stat(target) ? [target, ...added] : added, target, { overwrite: true });
  },
};

export const COPYING_COMMANDS = [put, moveFromLocal, get, cp, mv, getmerge, appendToFile];
