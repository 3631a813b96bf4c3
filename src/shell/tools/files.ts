import { isWithin } from '../../engine/file-system.ts';
import { fail } from '../system/failure.ts';
import { baseName, childPath, directoryName } from '../system/file-system.ts';
import { parseOptions } from '../system/options.ts';
import type { Process, Program } from '../system/process.ts';
import { blobOf, checkHeld } from '../system/streams.ts';

function required(operands: string[]): string[] {
  return operands.length > 0 ? operands : fail('missing operand');
}

async function confirms({ name, stdin, stderr }: Process, question: string): Promise<boolean> {
  await stderr.write(`${name}: ${question}? `);
  return /^y/i.test(String.fromCharCode((await stdin.readThrough(0x0a))[0] ?? 0));
}

async function copyOrMove(process: Process): Promise<void> {
  const { files, stdout } = process;
  const isMove = process.name === 'mv';
  const options = parseOptions(
    process.args,
    `f|force i|interactive n|no-clobber u|update v|verbose t|target-directory= ${isMove ? '' : 'r|R|recursive|a|archive p'}`,
  );
  const { operands } = options;
  const target = options.value('t') ?? required(operands).pop()!;
  const isInto = await files.isDirectory(target);
  if (required(operands).length > 1 && !isInto) fail(`target '${target}': Not a directory`);
  async function transfer(from: string, to: string): Promise<void> {
    const source = (await files.stat(from)) ?? fail(`cannot stat '${from}': No such file or directory`);
    const existing = await files.stat(files.absolute(to));
    if (source.kind === 'directory' && !isMove && !options.has('r'))
      fail(`-r not specified; omitting directory '${from}'`);
    if (existing?.path === source.path) fail(`'${from}' and '${to}' are the same file`);
    if (isWithin(files.absolute(to), files.absolute(from))) fail(`cannot put '${from}' into itself, '${to}'`);
    if (existing ? existing.kind !== source.kind : source.kind === 'file' && to.endsWith('/'))
      fail(`cannot put '${from}' at '${to}': ${existing?.kind === 'directory' ? 'Is' : 'Not'} a directory`);
    if (existing?.kind === 'directory') {
      if (isMove && (await files.list(to)).length > 0)
        fail(`cannot move '${from}' to '${to}': Directory not empty`);
      if (!isMove) {
        for (const { name } of await files.list(from))
          await transfer(childPath(from, name), childPath(to, name));
        return;
      }
    } else if (existing) {
      if (options.has('n') || (options.has('u') && existing.modified >= source.modified)) return;
      if (options.last('f', 'i') === 'i' && !(await confirms(process, `overwrite '${to}'`))) return;
    }
    await files.transfer(isMove ? 'move' : 'copy', from, to);
    const mode = existing?.mode ?? source.mode & ~0o022;
    if (!isMove && (await files.require(to)).mode !== mode) await files.setPermissions(to, { mode });
    if (options.has('v')) await stdout.write(`${isMove ? 'renamed ' : ''}'${from}' -> '${to}'\n`);
  }
  await process.each(operands, (from) => transfer(from, isInto ? childPath(target, baseName(from)) : target));
}

function modeAfter(change: string, before: number, isDirectory: boolean): number {
  if (/^[0-7]{1,4}$/.test(change)) return parseInt(change, 8) & 0o1777;
  return change.split(',').reduce((mode, clause) => {
    const [, who = '', operator, letters = ''] =
      /^([ugoa]*)([-+=])([rwxX]*)$/.exec(clause) ?? fail(`invalid mode: '${change}'`);
    const mask =
      who === ''
        ? 0o755
        : Array.from(who).reduce(
            (bits, letter) => bits | ({ u: 0o700, g: 0o70, o: 0o7 }[letter] ?? 0o777),
            0,
          );
    const runs = letters.includes('x') || (letters.includes('X') && (isDirectory || (mode & 0o111) !== 0));
    const bits =
      ((letters.includes('r') ? 0o444 : 0) | (letters.includes('w') ? 0o222 : 0) | (runs ? 0o111 : 0)) & mask;
    return operator === '+'
      ? mode | bits
      : operator === '-'
        ? mode & ~bits
        : (mode & ~(who ? mask : 0o777)) | bits;
  }, before);
}

function changePermissions(process: Process): Promise<void> {
  const options = parseOptions(
    process.args.map((word) => word.replace(/^-[rwx]+$/, ' $&')),
    'R|recursive',
  );
  const change = required(options.operands).shift()!.trim();
  const [owner, group] = change.split(':').map((name) => name || undefined);
  return process.each(required(options.operands), async (top) => {
    for await (const [path, { mode, kind }] of process.files.walk(top)) {
      await process.files.setPermissions(
        path,
        process.name === 'chown' ? { owner, group } : { mode: modeAfter(change, mode, kind === 'directory') },
      );
      if (!options.has('R')) break;
    }
  });
}

export const FILES: Record<string, Program> = {
  cp: copyOrMove,
  mv: copyOrMove,
  chmod: changePermissions,
  chown: changePermissions,
  rm(process) {
    const options = parseOptions(process.args, 'r|R|recursive f|force i v|verbose');
    return process.each(options.has('f') ? options.operands : required(options.operands), async (path) => {
      const status = await process.files.stat(path);
      if (!status) return options.has('f') || fail(`cannot remove '${path}': No such file or directory`);
      if (status.kind === 'directory' && !options.has('r')) fail(`cannot remove '${path}': Is a directory`);
      if (/^(\.\.?|\/)$/.test(baseName(path))) fail(`refusing to remove '${path}'`);
      if (options.last('f', 'i') === 'i' && !(await confirms(process, `remove '${path}'`))) return false;
      await process.files.remove(path);
      return (
        options.has('v') &&
        process.stdout.write(`removed ${status.kind === 'file' ? '' : 'directory '}'${path}'\n`)
      );
    });
  },
  mkdir(process) {
    const { files } = process;
    const options = parseOptions(process.args, 'p|parents v|verbose m|mode=');
    async function make(path: string): Promise<void> {
      if (options.has('p') && (await files.isDirectory(path))) return;
      if (options.has('p')) await make(directoryName(path));
      await files.makeDirectory(path);
      if (options.has('v')) await process.stdout.write(`mkdir: created directory '${path}'\n`);
    }
    return process.each(required(options.operands), async (path) => {
      await make(path);
      if (options.has('m'))
        await files.setPermissions(path, { mode: modeAfter(options.value('m')!, 0o777, true) });
    });
  },
  rmdir(process) {
    const options = parseOptions(process.args, 'p|parents');
    return process.each(required(options.operands), async (path) => {
      do {
        if ((await process.files.list(path)).length > 0)
          fail(`failed to remove '${path}': Directory not empty`);
        await process.files.remove(path);
      } while (options.has('p') && !/^[./]$/.test((path = directoryName(path))));
    });
  },
  touch(process) {
    const options = parseOptions(process.args, 'c|no-create');
    return process.each(required(options.operands), async (path) => {
      const status = await process.files.stat(path);
      if (status ? status.kind === 'file' : !options.has('c')) await process.files.create(path, 'append');
    });
  },
  truncate(process) {
    const options = parseOptions(process.args, 's|size=');
    const size =
      (options.value('s')?.startsWith('+') ? undefined : options.count('s')) ??
      fail('Skep needs -s with a plain size');
    return process.each(required(options.operands), async (path) => {
      const kept = (await process.files.stat(path))
        ? (await (await process.files.open(path)).blob()).slice(0, size)
        : new Blob();
      checkHeld(size - kept.size);
      await process.files.write(path, blobOf([kept, new Uint8Array(size - kept.size)]));
    });
  },
  async mktemp({ args, files, stdout, environment }) {
    const options = parseOptions(args, 'd|directory u|dry-run t p|tmpdir= suffix=');
    const [template = 'tmp.XXXXXXXXXX'] = options.operands;
    const folder =
      options.value('p') ??
      (options.has('t') || options.operands.length === 0 ? environment.get('TMPDIR') || '/tmp' : undefined);
    const name =
      template.replace(/X{3,}/, (marks) =>
        Array.from(marks, () => Math.floor(Math.random() * 36).toString(36)).join(''),
      ) + (options.value('suffix') ?? '');
    const path = folder ? childPath(folder, name) : name;
    if (await files.stat(path)) fail(`failed to create '${path}': File exists`);
    if (folder === '/tmp') await files.makeDirectory(folder, { parents: true });
    if (!options.has('u')) await (options.has('d') ? files.makeDirectory(path) : files.create(path));
    await stdout.write(`${path}\n`);
  },
};
