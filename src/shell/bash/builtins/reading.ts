import { fail } from '../../system/failure.ts';
import { parseOptions } from '../../system/options.ts';
import { Input } from '../../system/streams.ts';
import { bytesOf, charactersOf, sliceCharacters, textOf } from '../../system/text.ts';
import { assignText } from '../assign.ts';
import { delimiterOf, separatorsOf } from '../expand.ts';
import type { BuiltIn } from './built-in.ts';

/** While a line is split, a character that had a backslash is held as this mark and its number. */
const ESCAPED = '\0';

/** At most `count` fields, the last of which has all the rest. */
function fieldsOf(line: string, separators: string, count: number): string[] {
  const blanks = `[${separators.replace(/[^ \t\n]/g, '')}]+`;
  const parts = line.replace(new RegExp(`^${blanks}|${blanks}$`, 'g'), '').split(delimiterOf(separators));
  const fields = parts.filter((_, at) => at % 2 === 0);
  if (fields.at(-1) === '') fields.pop();
  return fields.length > count
    ? [...fields.slice(0, count - 1), parts.slice(2 * (count - 1)).join('')]
    : fields;
}

const mapfile: BuiltIn = async ({ args, stdin }, shell) => {
  const options = parseOptions(args, 't d= n= s=');
  const end = options.has('d') ? (options.value('d')![0] ?? '\0') : '\n';
  const all = await stdin.allLines(end);
  const lines = options.has('t')
    ? all
    : all.map((line, at) => (at === all.length - 1 && stdin.endsWithinLine ? line : line + end));
  shell.variables.setArray(
    options.operands[0] ?? 'MAPFILE',
    lines.slice(options.count('s')).slice(0, options.count('n') || undefined),
  );
};

export const READING: Record<string, BuiltIn> = {
  mapfile,
  readarray: mapfile,
  async read({ args, stderr }, shell) {
    const options = parseOptions(args, 'r s e a= d= n|N= p= u=');
    const input = shell.descriptors.get(options.count('u') ?? 0);
    if (!(input instanceof Input)) return fail('invalid file descriptor');
    const end = options.has('d') ? (options.value('d')![0] ?? '\0') : '\n';
    if (input.isTerminal) {
      await stderr.write(options.value('p') ?? '');
      if (options.has('s')) shell.system.terminal?.hideNextLine();
    }
    let [line, isWhole] = ['', false];
    for (;;) {
      const text = textOf(await input.readThrough(end.charCodeAt(0)));
      isWhole = text.endsWith(end);
      line += isWhole ? text.slice(0, -1) : text;
      if (!isWhole || options.has('r') || !/(?<!\\)(\\\\)*\\$/.test(line)) break;
      line = line.slice(0, -1);
    }
    const limit = options.count('n');
    if (limit !== undefined && charactersOf(line).length >= limit) {
      if (!input.isTerminal) input.unread(bytesOf(sliceCharacters(line, limit) + (isWhole ? end : '')));
      [line, isWhole] = [sliceCharacters(line, 0, limit), true];
    }
    const escaped: string[] = [];
    line = line.replaceAll('\0', '');
    if (!options.has('r'))
      line = line.replace(
        /\\(.?)/gsu,
        (_, character: string) => `${ESCAPED}${escaped.push(character) - 1}${ESCAPED}`,
      );
    const restored = (text = ''): string =>
      text.replace(/\0(\d+)\0/g, (_, at: string) => escaped[Number(at)]!);
    const [names, array] = [options.operands, options.value('a')];
    const fields = fieldsOf(line, separatorsOf(shell), array ? Infinity : names.length || 1);
    if (array) shell.variables.setArray(array, fields.map(restored));
    else if (names.length === 0) assignText(shell, 'REPLY', restored(line));
    else names.forEach((name, at) => assignText(shell, name, restored(fields[at])));
    return Number(!isWhole);
  },
  async getopts({ args, stderr }, shell) {
    const [known = '', name = fail('usage: getopts optstring name [arg ...]', 2), ...given] = args;
    const { variables } = shell;
    const words = given.length > 0 ? given : shell.positional;
    let index = Number(variables.get('OPTIND') ?? 1);
    const word = words[index - 1] ?? '';
    variables.unset('OPTARG');
    if (!/^-./.test(word) || word === '--') {
      variables.set('OPTIND', String(index + Number(word === '--')));
      variables.set(name, '?');
      return 1;
    }
    const letter = word[shell.flagOffset++] ?? '';
    const rest = word.slice(shell.flagOffset);
    const takesValue = known.includes(`${letter}:`);
    if (rest === '' || takesValue) [index, shell.flagOffset] = [index + 1, 1];
    const value = takesValue ? rest || words[index++ - 1] : undefined;
    const isKnown = letter !== ':' && known.includes(letter);
    variables.set('OPTIND', String(Math.min(index, words.length + 1)));
    const trouble = !isKnown
      ? 'illegal option'
      : takesValue && value === undefined
        ? 'option requires an argument'
        : undefined;
    const isSilent = known.startsWith(':');
    variables.set(name, !trouble ? letter : isSilent && isKnown ? ':' : '?');
    if (trouble && !isSilent) await stderr.write(`${shell.name}: ${trouble} -- ${letter}\n`);
    else if (trouble ?? takesValue) variables.set('OPTARG', value ?? letter);
    return 0;
  },
};
