import type { FileStatus } from '../../engine/file-system.ts';
import { fail } from '../system/failure.ts';
import { baseName, childPath, directoryName } from '../system/file-system.ts';
import { wildcardMatcher } from '../system/patterns.ts';
import type { Process } from '../system/process.ts';
import { unescaped } from '../system/text.ts';

interface Found extends FileStatus {
  readonly typed: string;
  readonly top: string;
  isPruned?: boolean;
}

type Test = (file: Found) => boolean | Promise<boolean>;

export async function find(process: Process): Promise<void> {
  const { files, stdout } = process;
  const words = [...process.args];
  const tops: string[] = [];
  while (/^[^-(!]/.test(words[0] ?? '')) tops.push(words.shift()!);
  const limits = { '-mindepth': 0, '-maxdepth': Infinity };
  const childrenFirst = words.includes('-delete') || words.includes('-depth');
  const hasAction = words.some((word) => /^-(print[0f]?|exec|delete)$/.test(word));
  const batches: [command: string[], paths: string[]][] = [];
  const print =
    (text: (file: Found) => string): Test =>
    (file) =>
      stdout.write(text(file)).then(() => true);

  function primary(): Test {
    const word = words.shift() ?? fail('an expression is missing');
    const argument = (): string => words.shift() ?? fail(`missing argument to \`${word}'`);
    if (word === '!' || word === '-not') {
      const inner = primary();
      return async (file) => !(await inner(file));
    }
    if (word === '(') {
      const inner = either();
      return words.shift() === ')' ? inner : fail("a `)' is missing");
    }
    if (/^-i?(name|path)$/.test(word)) {
      const matcher = wildcardMatcher(argument(), word[1] === 'i' ? 'i' : '');
      return ({ typed }) => matcher.test(word.endsWith('name') ? baseName(typed) : typed);
    }
    if (/^-(size|mtime|mmin)$/.test(word)) {
      const [, sign, digits, unit = ''] =
        /^([-+]?)(\d+)([ckMG]?)$/.exec(argument()) ?? fail(`invalid argument to \`${word}'`);
      const measure = ({ size, modified }: Found): number =>
        word === '-size'
          ? Math.ceil(size / ({ c: 1, k: 1024, M: 1 << 20, G: 1 << 30 }[unit] ?? 512))
          : Math.floor(Math.max(Date.now() - modified, 0) / (word === '-mmin' ? 60_000 : 86_400_000));
      return (file) => Math.sign(measure(file) - Number(digits)) === Number(sign && `${sign}1`);
    }
    switch (word) {
      case '-mindepth':
      case '-maxdepth':
        limits[word] = Number(argument());
        return () => true;
      case '-depth':
        return () => true;
      case '-type': {
        const letter = argument();
        return ({ kind }) => kind.startsWith(letter);
      }
      case '-empty':
        return async ({ kind, size, typed }) =>
          (kind === 'file' ? size : (await files.list(typed)).length) === 0;
      case '-prune':
        return (file) => (file.isPruned = true);
      case '-print':
      case '-print0':
        return print(({ typed }) => typed + (word === '-print' ? '\n' : '\0'));
      case '-printf': {
        const format = unescaped(argument());
        return print(({ typed, size, top }) => {
          const facts: Record<string, string> = {
            p: typed,
            f: baseName(typed),
            h: directoryName(typed),
            s: String(size),
            P: typed.slice(childPath(top, '').length),
          };
          return format.replace(
            /%(.)/g,
            (whole, letter: string) => facts[letter] ?? fail(`Skep does not support ${whole}`),
          );
        });
      }
      case '-delete':
        return async ({ kind, typed }) => {
          if (kind === 'directory' && (await files.list(typed)).length > 0)
            await process.complain(`cannot delete '${typed}': Directory not empty`);
          else if (typed !== '.') await files.remove(typed);
          return true;
        };
      case '-exec': {
        const command = words.splice(
          0,
          words.findIndex((end, at) => end === ';' || (end === '+' && words[at - 1] === '{}')),
        );
        if (command.length === 0) fail("missing argument to `-exec'");
        if (words.shift() === ';')
          return async ({ typed }) =>
            (await process.spawn(command.map((part) => part.split('{}').join(typed)))) === 0;
        const paths: string[] = [];
        batches.push([command.slice(0, -1), paths]);
        return ({ typed }) => paths.push(typed) > 0;
      }
      default:
        return fail(
          word.startsWith('-')
            ? `Skep does not support ${word}`
            : `paths must precede expression: \`${word}'`,
        );
    }
  }
  function both(): Test {
    const first = primary();
    if (/^(-or?|\)|)$/.test(words[0] ?? '')) return first;
    if (/^-a(nd)?$/.test(words[0]!)) words.shift();
    const rest = both();
    return async (file) => (await first(file)) && rest(file);
  }
  function either(): Test {
    const first = both();
    const rest = /^-or?$/.test(words[0] ?? '') && words.shift() ? either() : undefined;
    return rest ? async (file) => (await first(file)) || rest(file) : first;
  }

  const test = words.length > 0 ? either() : () => true;
  if (words.length > 0) fail(`unexpected \`${words[0]}'`);
  async function visit(file: Found, depth: number): Promise<void> {
    const apply = async (): Promise<unknown> =>
      depth >= limits['-mindepth'] && (await test(file)) && !hasAction && stdout.write(`${file.typed}\n`);
    if (!childrenFirst) await apply();
    if (
      file.kind === 'directory' &&
      !file.isPruned &&
      depth < limits['-maxdepth'] &&
      (await files.stat(file.typed))
    )
      for (const child of await files.list(file.typed))
        await visit({ ...child, typed: childPath(file.typed, child.name), top: file.top }, depth + 1);
    if (childrenFirst) await apply();
  }
  await process.each(tops.length > 0 ? tops : ['.'], async (top) =>
    visit({ ...(await files.require(top)), typed: top, top }, 0),
  );
  for (const [command, paths] of batches)
    if (paths.length > 0 && (await process.spawn([...command, ...paths])) !== 0) process.exitCode = 1;
}
