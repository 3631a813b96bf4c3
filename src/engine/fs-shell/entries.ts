import { FileSystemError } from '../hdfs/errors.ts';
import { parentOf, qualifiedPath } from '../hdfs/path.ts';
import { emptyTrash, moveToTrash } from '../hdfs/trash.ts';
import { requireParent } from './copying.ts';
import { type DfsCommand, DfsFailure, type Invocation, type Item } from './invocation.ts';

const mkdir: DfsCommand = {
  names: ['mkdir'],
  usage: '[-p] <path> ...',
  description: 'Makes folders. -p makes the parents too.',
  operands: [1],
  run: (call) =>
    call.forEach(call.operands, (typed) => {
      const parent = parentOf(call.resolve(typed));
      if (!call.has('p')) {
        if (call.hdfs.stat(typed)) throw new FileSystemError('exists', typed);
        if (!call.hdfs.stat(parent)) throw new FileSystemError('not-found', qualifiedPath(parent));
      }
      call.hdfs.makeDirectory(typed);
    }),
};

const touchz: DfsCommand = {
  names: ['touchz', 'touch'],
  usage: '<path> ...',
  description: 'Makes empty files. -touch also renews the time of a file that holds bytes.',
  operands: [1],
  run: (call) =>
    call.forEach(call.operands, async (typed) => {
      const { hdfs } = call;
      const existing = hdfs.stat(typed);
      if (existing && call.name === 'touch') return hdfs.setAttributes(typed, { modified: hdfs.clock() });
      if (existing?.size) throw new DfsFailure(`\`${typed}': Not a zero-length file`);
      requireParent(call, call.resolve(typed), typed);
      await hdfs.writeFile(typed, new Uint8Array(), { overwrite: true });
    }),
};

const rm: DfsCommand = {
  names: ['rm', 'rmr'],
  usage: '[-f] [-r] [-R] [-skipTrash] [-safely] <src> ...',
  description: 'Moves files, and with -r folders, to the trash. -skipTrash deletes them for good.',
  operands: [1],
  run: (call) =>
    call.forEach(call.operands, (typed) =>
      call.forEach(call.has('f') ? call.find(typed) : call.expand(typed), (item) => remove(call, item)),
    ),
};

function remove(call: Invocation, { kind, path, shown }: Item): void {
  const isRecursive = call.has('r') || call.has('R') || call.name === 'rmr';
  if (kind === 'directory' && !isRecursive) throw new FileSystemError('is-a-directory', shown);
  if (call.has('skipTrash')) call.hdfs.delete(path, { recursive: true });
  const trashed = call.has('skipTrash') ? undefined : moveToTrash(call.hdfs, path);
  if (trashed === undefined) return call.print(`Deleted ${shown}`);
  call.messages.push(
    `INFO fs.TrashPolicyDefault: Moved: '${qualifiedPath(path)}' to trash at: ${qualifiedPath(trashed)}`,
  );
}

const rmdir: DfsCommand = {
  names: ['rmdir'],
  usage: '[--ignore-fail-on-non-empty] <dir> ...',
  description: 'Deletes empty folders.',
  operands: [1],
  run: (call) =>
    call.forEachItem(call.operands, (item) => {
      if (item.kind === 'file') throw new FileSystemError('not-a-directory', item.shown);
      if (call.children(item).length === 0) call.hdfs.delete(item.path);
      else if (!call.has('-ignore-fail-on-non-empty')) throw new FileSystemError('not-empty', item.shown);
    }),
};

const expunge: DfsCommand = {
  names: ['expunge'],
  usage: '[-immediate]',
  description: 'Empties your trash.',
  operands: [0, 0],
  run: (call) => emptyTrash(call.hdfs),
};

export const ENTRY_COMMANDS = [mkdir, touchz, rm, rmdir, expunge];
