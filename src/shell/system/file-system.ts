import { type FileStatus, LOCAL_ROOT, parentOf, resolvePath } from '../../engine/file-system.ts';
import type { BufferedDisk, Disk } from './disk.ts';
import { FileFailure } from './failure.ts';
import { type Data, Input, type Output } from './streams.ts';

/** Open streams by number: 0 is standard input, 1 the output and 2 the errors. */
export type Descriptors = ReadonlyMap<number, Input | Output>;

export const NOWHERE: Output = { write: async () => undefined };

const STANDARD_STREAMS = ['/dev/stdin', '/dev/stdout', '/dev/stderr'];

/** What a file system needs of the process that uses it. */
export interface Surroundings {
  readonly disk: BufferedDisk;
  readonly directory: string;
  readonly descriptors: Descriptors;
  readonly terminal?: { readonly input: Input; readonly output: Output; hideNextLine(): void };
  readonly checkpoint: () => Promise<void> | undefined;
}

/** The local disk as one process sees it: from its working directory, and with the devices of `/dev`. */
export class FileSystem {
  readonly #process: Surroundings;

  constructor(process: Surroundings) {
    this.#process = process;
  }

  /** As in `/home/amy/a.csv`. */
  absolute(path: string): string {
    return this.#located(path).slice(LOCAL_ROOT.length - 1);
  }

  async stat(path: string): Promise<FileStatus | undefined> {
    if (path === '') return undefined;
    const status = await (await this.#diskAt(path)).stat(this.#located(path));
    return status?.kind === 'file' && path.endsWith('/') ? undefined : status;
  }

  async require(path: string): Promise<FileStatus> {
    const status = await this.stat(path);
    if (!status) throw new FileFailure(path);
    return status;
  }

  async isDirectory(path: string): Promise<boolean> {
    return (await this.stat(path))?.kind === 'directory';
  }

  /** In name order. */
  async list(path: string): Promise<FileStatus[]> {
    if ((await this.require(path)).kind === 'file') throw new FileFailure(path, 'Not a directory');
    return (await this.#diskAt(path)).list(this.#located(path));
  }

  /** A path and all below it, parents first, each named as it would be typed. */
  async *walk(path: string, known?: FileStatus): AsyncGenerator<[path: string, status: FileStatus]> {
    const status = known ?? (await this.require(path));
    yield [path, status];
    if (status.kind === 'directory')
      for (const child of await this.list(path)) yield* this.walk(childPath(path, child.name), child);
  }

  async open(path: string): Promise<Input> {
    const { checkpoint, terminal } = this.#process;
    const device = path === '/dev/tty' ? terminal?.input : this.#descriptor(path);
    if (device instanceof Input) return device;
    if (path === '/dev/null') return Input.of('');
    if (path === '/dev/zero') return new Input(async () => new Uint8Array(1 << 16), { checkpoint });
    if (/^\/dev\/u?random$/.test(path))
      return new Input(async () => crypto.getRandomValues(new Uint8Array(1 << 16)), { checkpoint });
    if ((await this.require(path)).kind === 'directory') throw new FileFailure(path, 'Is a directory');
    const file = await (await this.#diskAt(path)).download(this.#located(path));
    return Object.assign(Input.of(file, checkpoint), { isFile: true });
  }

  /** The file is made, or emptied, at once. There is nothing to close. */
  async create(path: string, mode: 'replace' | 'append' = 'replace'): Promise<Output> {
    const { disk, terminal, checkpoint } = this.#process;
    const device = path === '/dev/tty' ? terminal?.output : this.#descriptor(path);
    if (device && !(device instanceof Input)) return device;
    if (path === '/dev/null') return NOWHERE;
    const located = this.#located(path);
    if (!disk.isPending(located)) {
      if (path.endsWith('/') || (await this.isDirectory(path))) throw new FileFailure(path, 'Is a directory');
      await this.#requireParent(path);
    }
    await disk.write(located, '', mode);
    return {
      async write(data) {
        await checkpoint();
        await disk.write(located, data, 'append');
      },
    };
  }

  async readText(path: string): Promise<string> {
    return (await this.open(path)).text();
  }

  async write(path: string, data: Data): Promise<void> {
    await (await this.create(path)).write(data);
  }

  async makeDirectory(path: string, { parents = false } = {}): Promise<void> {
    const status = await this.stat(path);
    if (parents && status?.kind === 'directory') return;
    if (status) throw new FileFailure(path, 'File exists');
    if (!parents) await this.#requireParent(path);
    await (await this.#process.disk.flushed()).createFolder(this.#located(path));
  }

  /** With all that is below it. */
  async remove(path: string): Promise<void> {
    await (await this.#diskAt(path)).delete([(await this.require(path)).path]);
  }

  /** `to` is the exact new path, and is replaced. A copy shares the blocks of its source. */
  async transfer(how: 'copy' | 'move', from: string, to: string): Promise<void> {
    await this.#requireParent(to);
    await (await this.#process.disk.flushed())[how](
      [{ from: this.#located(from), to: this.#located(to) }],
      'replace',
    );
  }

  async setPermissions(path: string, change: Parameters<Disk['setPermissions']>[1]): Promise<void> {
    await (await this.#diskAt(path)).setPermissions([(await this.require(path)).path], change, false);
  }

  async #requireParent(path: string): Promise<void> {
    const parent = await (await this.#diskAt(path)).stat(parentOf(this.#located(path)));
    if (parent?.kind !== 'directory') throw new FileFailure(path, parent && 'Not a directory');
  }

  #descriptor(path: string): Input | Output | undefined {
    const number = /^\/dev\/fd\/(\d+)$/.exec(path)?.[1] ?? STANDARD_STREAMS.indexOf(path);
    return this.#process.descriptors.get(Number(number));
  }

  #diskAt(path: string): Promise<Disk> {
    return this.#process.disk.flushed(this.#located(path));
  }

  #located(path: string): string {
    if (path === '') throw new FileFailure(path);
    return resolvePath(path.startsWith('/') ? path : `${this.#process.directory}/${path}`, LOCAL_ROOT);
  }
}

export function childPath(directory: string, name: string): string {
  return directory.endsWith('/') ? directory + name : `${directory}/${name}`;
}

export function baseName(path: string): string {
  return /([^/]+)\/*$/.exec(path)?.[1] ?? path.slice(0, 1);
}

export function directoryName(path: string): string {
  return path.replace(/\/*[^/]*\/*$/, '') || (path.startsWith('/') ? '/' : '.');
}
