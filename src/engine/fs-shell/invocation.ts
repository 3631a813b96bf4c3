import { FileSystemError } from '../hdfs/errors.ts';
import type { Hdfs } from '../hdfs/hdfs.ts';
import { isLocal, isWithin, LOCAL_ROOT, namesOf, qualifiedPath } from '../hdfs/path.ts';
import type { FileStatus } from '../hdfs/volume.ts';
import type { BlockData } from '../storage/store.ts';
import { encodeUtf8 } from '../types/bytes.ts';
import { HiveError } from '../types/error.ts';

export interface DfsCommand {
  /** The first is its name; the others are its aliases. */
  readonly names: readonly string[];
  /** Hadoop's synopsis. Each `[-x]` in it is a flag, and each `[-x <value>]` an option. */
  readonly usage: string;
  readonly description: string;
  readonly operands: readonly [least: number, most?: number];
  run(call: Invocation): unknown;
}

/** The command line makes no sense, so nothing is run. */
export class UsageError extends Error {}

/** A file or directory, and its path in the form that the user typed: relative, absolute or with a scheme. */
export interface Item extends FileStatus {
  readonly shown: string;
}

export type Disk = 'hdfs' | 'local';

/** One run of one command. As in Hadoop, a path that fails is reported, and the others are still served. */
export class Invocation {
  readonly output: BlockData[] = [];
  readonly messages: string[] = [];
  exitCode = 0;
  readonly hdfs: Hdfs;
  readonly name: string;
  /** By name, without the dash. A flag's value is empty. */
  readonly options: ReadonlyMap<string, string>;
  readonly operands: readonly string[];
  readonly input: Blob;

  constructor(parts: Pick<Invocation, 'hdfs' | 'name' | 'options' | 'operands' | 'input'>) {
    this.hdfs = parts.hdfs;
    this.name = parts.name;
    this.options = parts.options;
    this.operands = parts.operands;
    this.input = parts.input;
  }

  has(flag: string): boolean {
    return this.options.has(flag);
  }

  print(line: string): void {
    this.output.push(encodeUtf8(`${line}\n`));
  }

  resolve(typed: string, disk: Disk = 'hdfs'): string {
    return disk === 'local' ? this.hdfs.resolveLocal(typed) : this.hdfs.resolve(typed);
  }

  /** What a path or glob matches, which may be nothing. */
  find(typed: string, disk: Disk = 'hdfs'): Item[] {
    const start = this.resolve('.', disk);
    return this.hdfs
      .glob(this.resolve(typed, disk))
      .map((status) => ({ ...status, shown: spelledLike(typed, status.path, start) }));
  }

  expand(typed: string, disk: Disk = 'hdfs'): Item[] {
    const items = this.find(typed, disk);
    if (items.length === 0) throw new FileSystemError('not-found', typed);
    return items;
  }

  children({ path, shown }: Item): Item[] {
    const prefix = shown === '.' ? '' : shown.replace(/\/?$/, '/');
    return this.hdfs.list(path).map((status) => ({ ...status, shown: prefix + status.name }));
  }

  /** The item and all below it, each directory before what it holds. */
  *tree(item: Item): Generator<Item> {
    yield item;
    if (item.kind === 'directory') for (const child of this.children(item)) yield* this.tree(child);
  }

  async forEach<T>(things: Iterable<T>, visit: (thing: T) => unknown): Promise<void> {
    for (const thing of things) {
      try {
        await visit(thing);
      } catch (error) {
        if (!(error instanceof DfsFailure || error instanceof FileSystemError)) throw error;
        this.exitCode = 1;
        this.messages.push(`${this.name}: ${hadoopWording(error)}`);
      }
    }
  }

  forEachItem(patterns: readonly string[], visit: (item: Item) => unknown, disk?: Disk): Promise<void> {
    return this.forEach(patterns, (typed) => this.forEach(this.expand(typed, disk), visit));
  }
}

/** A refusal of one path, in the command's own words. */
export class DfsFailure extends HiveError {}

/** The NameNode's refusals do not start with the path. */
function hadoopWording(error: HiveError): string {
  const isDenial = error instanceof FileSystemError && error.reason === 'permission-denied';
  return isDenial ? error.message.slice(`\`${error.path}': `.length) : error.message;
}

function spelledLike(typed: string, path: string, workingDirectory: string): string {
  const authority = /^hdfs:\/\/[^/]*/i.exec(typed)?.[0];
  if (authority) return authority + path;
  if (/^\w+:\//.test(typed)) return isLocal(path) ? path : qualifiedPath(path);
  if (typed.startsWith('/')) return path.replace(LOCAL_ROOT, '/');
  const [from, to] = [namesOf(workingDirectory), namesOf(path)];
  const shared = isWithin(path, workingDirectory)
    ? from.length
    : from.findIndex((name, index) => name !== to[index]);
  return [...from.slice(shared).fill('..'), ...to.slice(shared)].join('/') || '.';
}
