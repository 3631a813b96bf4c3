import { unzipSync, zipSync } from 'fflate';
import { packTar, type TarEntry, unpackTar } from 'modern-tar';
import { compressionOfContent, type StreamFactory } from '../../engine/file-formats.ts';
import { fail } from '../system/failure.ts';
import { childPath, directoryName } from '../system/file-system.ts';
import { parseOptions } from '../system/options.ts';
import { wildcardMatcher } from '../system/patterns.ts';
import type { Process, Program } from '../system/process.ts';
import { checkHeld, Collector, Input, type Output } from '../system/streams.ts';
import { joinLines } from '../system/text.ts';

/** Small, since text may unpack to a thousand times its size. */
const PACKED_PIECE_BYTES = 64 << 10;
const GZIP = compressionOfContent(Uint8Array.of(0x1f, 0x8b), '')!;

async function pump(input: Input, createStream: StreamFactory, output: Output): Promise<void> {
  const made: Uint8Array[] = [];
  const stream = createStream((bytes) => made.push(bytes));
  async function push(bytes: Uint8Array, isFinal: boolean): Promise<void> {
    stream.push(bytes, isFinal);
    for (const piece of made.splice(0)) await output.write(piece);
  }
  for await (const bytes of input)
    for (let at = 0; at < bytes.length; at += PACKED_PIECE_BYTES)
      await push(bytes.subarray(at, at + PACKED_PIECE_BYTES), false);
  await push(new Uint8Array(), true);
}

/** Unpacks by the magic number. What has none is passed on, if that is allowed. */
async function unpack(input: Input, path: string, output: Output, mayBePlain: boolean): Promise<void> {
  const start = (await input.read()) ?? new Uint8Array();
  input.unread(start);
  const compression = compressionOfContent(start, '');
  if (compression) await pump(input, await compression.unpacker(), output);
  else await (mayBePlain ? input.copyTo(output) : fail(`${path}: not in gzip format`));
}

function gzip(process: Process): Promise<void> {
  const { name, files } = process;
  const options = parseOptions(
    process.args,
    'd|decompress c|stdout k|keep f|force t|test q|quiet n|no-name 1|fast 2 3 4 5 6 7 8 9|best',
  );
  const unpacks = name !== 'gzip' || options.has('d', 't');
  return process.eachInput(options.operands, async (input, path) => {
    const convert = async (output: Output): Promise<void> =>
      unpacks ? unpack(input, path, output, options.has('f')) : pump(input, await GZIP.packer!(), output);
    if (options.has('t')) return convert({ write: async () => undefined });
    if (path === '-' || options.has('c') || name.endsWith('cat')) return convert(process.stdout);
    const target = unpacks ? path.replace(/\.tgz$/, '.tar').replace(/\.(gz|bz2)$/, '') : `${path}.gz`;
    if (target === path) fail(`${path}: unknown suffix -- ignored`, 2);
    if (!options.has('f') && (await files.stat(target))) fail(`${target} already exists; not overwritten`, 2);
    await convert(await files.create(target)).catch((error: unknown) =>
      files.remove(target).then(() => Promise.reject(error)),
    );
    // The new file is stored before the old one goes.
    await files.require(target);
    if (!options.has('k')) await files.remove(path);
  });
}

/** Without data, a folder. No name leads out of the target. */
async function extract(
  { files }: Process,
  folder: string,
  name: string,
  data?: Uint8Array,
  mode?: number,
): Promise<void> {
  const path = childPath(
    folder,
    name
      .split('/')
      .filter((part) => part !== '..')
      .join('/'),
  );
  await files.makeDirectory(data ? directoryName(path) : path, { parents: true });
  if (data) await files.write(path, data);
  if (data && mode && mode & 0o111) await files.setPermissions(path, { mode: mode & 0o755 });
}

const isAmong = (wildcards: readonly string[], name: string): boolean =>
  wildcards.some((wildcard) => wildcardMatcher(wildcard).test(name));

async function tar(process: Process): Promise<void> {
  process.troubleCode = 2;
  const { files, stdout } = process;
  const [first = '', ...rest] = process.args;
  // In `tar xfz a.tgz`, the letters need no dash, and the archive follows them all.
  const args = first.startsWith('-')
    ? process.args
    : [
        ...Array.from(first).flatMap((letter) =>
          'fC'.includes(letter) ? [`-${letter}`, rest.shift() ?? ''] : `-${letter}`,
        ),
        ...rest,
      ];
  const options = parseOptions(
    args,
    'c|create x|extract t|list f|file= z|gzip j|bzip2 v|verbose C|directory= O|to-stdout p strip-components= exclude=',
  );
  const [archive, folder] = [options.value('f') ?? '-', options.value('C') ?? '.'];
  const isExcluded = (name: string): boolean =>
    [name, ...name.split('/')].some((part) => isAmong(options.all('exclude'), part));
  await files.require(folder);
  if (options.has('c')) {
    if (options.has('j')) fail('Skep does not support -j with -c. Use -z.');
    const entries: TarEntry[] = [];
    let total = 0;
    for (const top of options.operands.length > 0
      ? options.operands
      : fail('Cowardly refusing to create an empty archive')) {
      const start = top.startsWith('/') ? top : childPath(folder, top);
      for await (const [path, { kind, size, mode, modified }] of files.walk(start)) {
        const name = (top + path.slice(start.length)).replace(/^\/+/, '');
        if (isExcluded(name)) continue;
        checkHeld((total += size));
        const header = {
          name: kind === 'file' ? name : childPath(name, ''),
          type: kind,
          size,
          mode,
          mtime: new Date(modified),
        };
        entries.push({ header, body: kind === 'file' ? await (await files.open(path)).bytes() : undefined });
        if (options.has('v')) await (archive === '-' ? process.stderr : stdout).write(`${header.name}\n`);
      }
    }
    const [packed, output] = [
      Input.of(await packTar(entries)),
      archive === '-' ? stdout : await files.create(archive),
    ];
    return options.has('z') ? pump(packed, await GZIP.packer!(), output) : packed.copyTo(output);
  }
  if (!options.has('x', 't')) fail('You must specify one of -c, -x and -t');
  const plain = new Collector();
  await unpack(await process.open(archive), archive, plain, true);
  const entries = await unpackTar(await plain.bytes(), { strict: true }).catch(() =>
    fail('This does not look like a tar archive'),
  );
  const missing = new Set(options.operands);
  for (const {
    header: { name, type, mode },
    data,
  } of entries) {
    const asked = options.operands.find((member) => childPath(name, '').startsWith(childPath(member, '')));
    if ((options.operands.length > 0 && !missing.delete(asked!) && !asked) || isExcluded(name)) continue;
    if (options.has('t', 'v') && !options.has('O')) await stdout.write(`${name}\n`);
    if (options.has('t')) continue;
    const kept = name.split('/').slice(options.count('strip-components')).join('/');
    if (type !== 'file' && type !== 'directory') await process.complain(`${name}: this disk has no links`);
    else if (options.has('O')) await stdout.write(data ?? '');
    else if (kept)
      await extract(process, folder, kept, type === 'file' ? (data ?? new Uint8Array()) : undefined, mode);
  }
  for (const member of missing) await process.complain(`${member}: Not found in archive`);
}

async function readZip({ files }: Process, path: string): Promise<Record<string, Uint8Array>> {
  let total = 0;
  return unzipSync(await (await files.open(path)).bytes(), {
    filter: ({ originalSize }) => (checkHeld((total += originalSize)), true),
  });
}

async function zip(process: Process): Promise<void> {
  const { files } = process;
  const options = parseOptions(process.args, 'r q j');
  const archive = (options.operands.shift() ?? fail('Nothing to do!', 12)).replace(/(?<!\.\w+)$/, '.zip');
  const members = (await files.stat(archive)) ? await readZip(process, archive) : {};
  for (const top of options.operands)
    for await (const [path, { kind, name: own }] of files.walk(top)) {
      const name = options.has('j')
        ? own
        : (kind === 'file' ? path : childPath(path, '')).replace(/^(\.?\/)+/, '');
      if (name && (kind === 'file' || !options.has('j'))) {
        members[name] = kind === 'file' ? await (await files.open(path)).bytes() : new Uint8Array();
        if (!options.has('q')) await process.stdout.write(`  adding: ${name}\n`);
      }
      if (!options.has('r')) break;
    }
  await files.write(archive, zipSync(members));
}

async function unzip(process: Process): Promise<void> {
  const { files, stdout, stdin } = process;
  const options = parseOptions(process.args, 'o n q j l p d=');
  const [typed = fail('an archive must be named', 10), ...wanted] = options.operands;
  const archive = (await files.stat(typed))?.kind === 'file' ? typed : `${typed}.zip`;
  const all = await readZip(process, archive).catch((error: Error) =>
    fail(`cannot open ${typed}: ${error.message}`, 9),
  );
  const members = Object.entries(all).filter(([name]) => wanted.length === 0 || isAmong(wanted, name));
  if (members.length === 0) fail(`filename not matched: ${wanted.join(' ')}`, 11);
  const say = (text: string): Promise<void> => stdout.write(options.has('q', 'p') ? '' : `${text}\n`);
  await say(`Archive:  ${archive}`);
  if (options.has('l')) {
    const total = members.reduce((sum, [, { length }]) => sum + length, 0);
    const rows = members.map(([name, { length }]) => `${String(length).padStart(9)}  ${name}`);
    return stdout.write(
      joinLines([
        '  Length   Name',
        ...rows,
        `${String(total).padStart(9)}${' '.repeat(21)}${members.length} files`,
      ]),
    );
  }
  let answer = options.has('o') ? 'A' : options.has('n') ? 'N' : '';
  for (const [whole, data] of members) {
    const name = options.has('j') ? whole.replace(/.*\//, '') : whole;
    const [path, isFolder] = [
      options.has('d') ? childPath(options.value('d')!, name) : name,
      whole.endsWith('/'),
    ];
    if (options.has('p')) await stdout.write(data);
    if (options.has('p') || name === '') continue;
    if (await files.stat(path)) {
      if (!isFolder && !/[AN]/.test(answer)) {
        await process.stderr.write(`replace ${path}? [y]es, [n]o, [A]ll, [N]one: `);
        answer = String.fromCharCode((await stdin.readThrough(0x0a))[0] ?? ((process.exitCode = 1), 0x4e));
      }
      if (isFolder || !/[yA]/.test(answer)) continue;
    }
    await extract(process, options.value('d') ?? '.', name, isFolder ? undefined : data);
    await say(isFolder ? `   creating: ${path}` : `  inflating: ${path.padEnd(22)}  `);
  }
}

export const ARCHIVES: Record<string, Program> = {
  gzip,
  gunzip: gzip,
  zcat: gzip,
  bunzip2: gzip,
  bzcat: gzip,
  tar,
  zip,
  unzip,
  zgrep: (process) =>
    process.spawn([
      '/bin/bash',
      '-c',
      'zcat -f -- "${@: -1}" | grep "${@:1:$#-1}"',
      'zgrep',
      ...process.args,
    ]),
};
